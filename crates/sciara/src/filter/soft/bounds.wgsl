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
    let summary = summary_of(quarter.slot, corner, vec2f(FLAT, 0.0));
    pool[sciara_tile_address(quarter.slot, corner >> vec2u(SCIARA_TILE_SHIFT))] = summary.xyxy;
}
