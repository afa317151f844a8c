// Moments from 0 to 1, in 16 bits.
alias SciaraScalar = u32;

fn sciara_encode(moments: vec4f) -> vec4u {
    return vec4u(round(saturate(moments) * 65535.0));
}

fn sciara_decode(texel: vec4u) -> vec4f {
    return vec4f(texel) / 65535.0;
}
