// A tile's summary: its lowest texel, and its highest, negated unless the tile is flat.
// The kernel supplies `quad_at`.

// A flat tile strays from a plane by at most `tolerance.x`, plus `tolerance.y` of its height.
fn summary_of(slot: u32, corner: vec2i, tolerance: vec2f) -> vec2f {
    let first = quad_at(slot, corner).x;
    let slope = (vec2f(quad_at(slot, corner + vec2i(6, 0)).z, quad_at(slot, corner + vec2i(0, 6)).y) - first) / 7.0;
    let plane = first + vec4f(0.0, slope.y, slope.x, slope.x + slope.y);
    var low = vec4f(3e38);
    var high = vec4f(0.0);
    var stray = vec4f(0.0);
    for (var quad = 0; quad < 16; quad++) {
        let at = 2 * vec2i(quad >> 2u, quad & 3);
        let heights = quad_at(slot, corner + at);
        low = min(low, heights);
        high = max(high, heights);
        stray = max(stray, abs(heights - plane - dot(slope, vec2f(at))));
    }
    let highest = max(max(high.x, high.y), max(high.z, high.w));
    let is_flat = all(stray <= vec4f(tolerance.x + tolerance.y * highest));
    return vec2f(min(min(low.x, low.y), min(low.z, low.w)), select(-highest, highest, is_flat));
}
