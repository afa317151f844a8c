// Finds the lowest and highest texel of each redrawn tile, and whether it is flat.

@group(0) @binding(0) var<storage> redraws: Queue;
@group(0) @binding(1) var<storage, read_write> pool: array<vec4f>;

// How far a flat tile may stray from a plane, in texels.
const FLAT = 0.25;

fn quad_at(slot: u32, texel: vec2i) -> vec4f {
    return pool[sciara_quad_address(slot, texel)];
}

@compute @workgroup_size(8, 8)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let quarter = quarter_at(group);
    let corner = quarter.corner + vec2i(thread.yx) * SCIARA_TILE_TEXELS;
    if !tiles_meet(quarter.tiles, tile_under(corner)) {
        return;
    }
    let first = quad_at(quarter.slot, corner).x;
    let slope = (vec2f(quad_at(quarter.slot, corner + vec2i(6, 0)).z, quad_at(quarter.slot, corner + vec2i(0, 6)).y) - first) / 7.0;
    let plane = first + vec4f(0.0, slope.y, slope.x, slope.x + slope.y);
    var low = vec4f(3e38);
    var high = vec4f(0.0);
    var stray = vec4f(0.0);
    for (var quad = 0; quad < 16; quad++) {
        let at = 2 * vec2i(quad >> 2u, quad & 3);
        let heights = quad_at(quarter.slot, corner + at);
        low = min(low, heights);
        high = max(high, heights);
        stray = max(stray, abs(heights - plane - dot(slope, vec2f(at))));
    }
    let highest = max(max(high.x, high.y), max(high.z, high.w));
    let summary = vec2f(min(min(low.x, low.y), min(low.z, low.w)), select(-highest, highest, all(stray < vec4f(FLAT))));
    pool[sciara_tile_address(quarter.slot, corner >> vec2u(SCIARA_TILE_SHIFT))] = summary.xyxy;
}
