// The masks filter 2 × 2 texels at a time, which is quickest.

alias SciaraTexels = vec4f;

const SCIARA_STEP = 2;
const SCIARA_CENTRES_X = vec4f(0.5, 0.5, 1.5, 1.5);
const SCIARA_CENTRES_Y = vec4f(0.5, 1.5, 0.5, 1.5);

fn sciara_texels(slot: u32, texel: vec2i) -> vec4f {
    return sciara_quad(slot, texel);
}

fn sciara_dot(a: vec4f, b: vec4f) -> f32 {
    return dot(a, b);
}

fn sciara_most(values: vec4f) -> f32 {
    return max(max(values.x, values.y), max(values.z, values.w));
}
