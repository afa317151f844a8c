// Empties the stale tiles, with a workgroup to a quarter and a thread to a tile.

@group(0) @binding(0) var<storage> redraws: Queue;
@group(0) @binding(1) var<storage> stale: array<StalePage>;
@group(0) @binding(2) var<storage, read_write> pool: array<vec4f>;

@compute @workgroup_size(8, 8)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let quarter = quarter_at(group);
    let corner = quarter.corner + vec2i(thread.yx) * SCIARA_TILE_TEXELS;
    for (var layer = first_layer(stale[LAYERS * quarter.slot + STILL], stale[LAYERS * quarter.slot + MOVING]); layer < LAYERS; layer++) {
        let page = stale[LAYERS * quarter.slot + layer];
        for (var quad = 0; quad < 16 && tiles_meet(page.tiles, tile_under(corner)); quad++) {
            pool[sciara_quad_address(page.slot, corner + 2 * vec2i(quad >> 2u, quad & 3))] = vec4f(0.0);
        }
    }
}
