// Copies the quarters of pages that were redrawn in this frame into the pool's packed copy.

@group(0) @binding(0) var<storage> redraws: Queue;
@group(0) @binding(1) var<storage> pool: array<vec4u>;
@group(0) @binding(2) var<storage, read_write> packed: array<vec4u>;

@compute @workgroup_size(8, 8)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let quarter = quarter_at(group);
    if quarter.slot == 0u {
        return;
    }
    let corner = quarter.corner + vec2i(thread.yx) * SCIARA_TILE_TEXELS;
    let summary = sciara_tile_address(quarter.slot, corner >> vec2u(SCIARA_TILE_SHIFT));
    packed[summary] = pool[summary];
    if tiles_meet(quarter.tiles, tile_under(corner)) {
        for (var quad = 0; quad < 16; quad++) {
            let address = sciara_quad_address(quarter.slot, corner + 2 * vec2i(quad >> 2u, quad & 3));
            packed[address] = pool[address];
        }
    }
}
