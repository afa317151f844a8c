// The weights of texels this far from the middle of a row of taps that are a texel apart.
fn sciara_weights(distances: vec4f, half_width: f32) -> vec4f {
    return saturate(half_width + 0.5 - abs(distances));
}
