// A pixel of the mask: a visibility, and a key that says which point on the pixel's ray it is for.
// It takes 29 bits, and `verdict.wgsl` has the rest.

const SCIARA_MASK_UNKNOWN = 0u;
// It has no visibility either, but nothing in the depth buffer needs one there.
const SCIARA_MASK_BACKGROUND = 1024u;
const SCIARA_MASK_STEPS = 1022.0;
const SCIARA_MASK_KEY_BITS = 0x7ffffu;

// A depth in quarters of a texel, wrapping round.
fn sciara_mask_key(depth: f32) -> u32 {
    let scaled = select(depth, log(max(depth, 1e-30)), sciara_frame.perspective != 0u);
    return u32(i32(4.0 * scaled * sciara_frame.texels_per_depth)) & SCIARA_MASK_KEY_BITS;
}

fn sciara_mask_word(key: u32, visibility: f32) -> u32 {
    return (key << 10u) | u32(visibility * SCIARA_MASK_STEPS + 1.5);
}

// Negative if it has none.
fn sciara_mask_visibility(word: u32) -> f32 {
    return (f32(word & 1023u) - 1.0) / SCIARA_MASK_STEPS;
}

// Where a point is in the viewport, in pixels.
fn sciara_project(local: vec3f) -> vec2f {
    let clip = sciara_frame.clip_from_local * vec4f(local, 1.0);
    return (0.5 + vec2f(0.5, -0.5) * clip.xy / clip.w) * vec2f(sciara_frame.size);
}

// Whether a depth has this key, of which `bits` were kept, to within half a texel and `slack` keys.
fn sciara_has_key(depth: f32, slack: u32, key: u32, bits: u32) -> bool {
    return ((sciara_mask_key(depth) - key + 2u + slack) & bits) <= 4u + 2u * slack;
}

// The visibility that `word` holds for a depth on its pixel's ray. Negative if it holds none.
fn sciara_masked(word: u32, depth: f32, slack: u32) -> f32 {
    return select(-1.0, sciara_mask_visibility(word), sciara_has_key(depth, slack, word >> 10u, SCIARA_MASK_KEY_BITS));
}
