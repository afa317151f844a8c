// Finds the lowest and highest texel of each redrawn tile.

@group(0) @binding(0) var<storage> redraws: Queue;
@group(0) @binding(1) var<storage, read_write> pool: array<vec4f>;

@compute @workgroup_size(16, 16)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let page = redraws.items[min(queue_group(group), redraws.count - 1u)];
    let tile = vec2i(thread.yx);
    if queue_group(group) >= redraws.count || !tiles_meet(page.z, tile_bits(thread.yx)) {
        return;
    }
    var low = vec4f(3e38);
    var high = vec4f(0.0);
    for (var quad = 0; quad < 16; quad++) {
        let heights = pool[sciara_quad_address(page.y, tile * SCIARA_TILE_TEXELS + 2 * vec2i(quad >> 2u, quad & 3))];
        low = min(low, heights);
        high = max(high, heights);
    }
    let bounds = vec2f(min(min(low.x, low.y), min(low.z, low.w)), max(max(high.x, high.y), max(high.z, high.w)));
    pool[sciara_tile_address(page.y, tile)] = bounds.xyxy;
}
