// The weights of texels this far from the middle of a row of taps that are a texel apart. Each tap
// takes the one texel that it is in. The lean keeps a tie, which is common, from taking two or none.
fn sciara_weights(distances: vec4f, half_width: f32) -> vec4f {
    return step(abs(distances - 1.0 / 3000.0), vec4f(half_width));
}
