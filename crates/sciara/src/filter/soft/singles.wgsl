// A host filters one texel at a time. That takes fewer registers, and the filter's registers slow the
// host's whole shader, even where a mask answers.

alias SciaraTexels = f32;

const SCIARA_STEP = 1;
const SCIARA_CENTRES_X = 0.5f;
const SCIARA_CENTRES_Y = 0.5f;

fn sciara_texels(slot: u32, texel: vec2i) -> f32 {
    return sciara_texel(slot, texel);
}

fn sciara_dot(a: f32, b: f32) -> f32 {
    return a * b;
}

fn sciara_most(value: f32) -> f32 {
    return value;
}
