alias SciaraScalar = f32;

fn sciara_encode(moments: vec4f) -> vec4f {
    return moments;
}

fn sciara_decode(texel: vec4f) -> vec4f {
    return texel;
}
