// Empties the stale tiles, with a workgroup to a page and a thread to a tile.

@group(0) @binding(0) var<storage> redraws: Queue;
@group(0) @binding(1) var<storage, read_write> pool: array<vec4f>;

@compute @workgroup_size(16, 16)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let page = redraws.items[min(queue_group(group), redraws.count - 1u)];
    let tile = thread.yx;
    if queue_group(group) >= redraws.count || !tiles_meet(page.z, tile_bits(tile)) {
        return;
    }
    for (var quad = 0; quad < 16; quad++) {
        pool[sciara_quad_address(page.y, vec2i(tile) * SCIARA_TILE_TEXELS + 2 * vec2i(quad >> 2u, quad & 3))] = vec4f(0.0);
    }
}
