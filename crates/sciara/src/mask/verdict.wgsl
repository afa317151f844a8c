// Where rays follow, a mask is a verdict too: 0 and 1 are sure, and all else is traced.

const LEAST_DOUBT = 1.0 / 255.0;

fn rays_follow() -> bool {
    return sciara_frame.has_rays != 0u;
}

fn judged(visibility: f32, is_close_call: bool) -> f32 {
    let is_sure = !is_close_call && (visibility == 0.0 || visibility == 1.0);
    return select(visibility, clamp(visibility, LEAST_DOUBT, 1.0 - LEAST_DOUBT), rays_follow() && !is_sure);
}

// The three bits above a word of the suns' mask bound the gap to any blocker. 0 is no bound.
const BOUND_SHIFT = 29u;

fn bound_bits(gap: f32, texel: f32) -> u32 {
    let bits = u32(max(ceil(log2(max(gap / (8.0 * texel), 1.0)) / log2(3.0)), 1.0));
    return select(0u, bits << BOUND_SHIFT, rays_follow() && bits < 8u);
}

fn bound_in(word: u32, texel: f32) -> f32 {
    return select(8.0 * texel * pow(3.0, f32(word >> BOUND_SHIFT)), 1e30, (word >> BOUND_SHIFT) == 0u);
}
