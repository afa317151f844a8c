// Stores heights in a plain texture, with a workgroup to a quarter.

@group(0) @binding(5) var heights: texture_storage_2d_array<r32float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let quarter = quarter_at(group);
    let slot = slot_of(quarter);
    let layer = layer_of(quarter);
    let shift = shift_of(quarter);
    for (var block = 0; block < 16; block++) {
        let texel = quarter.corner + 16 * vec2i(block >> 2u, block & 3) + 2 * vec2i(thread.yx);
        if tiles_meet(quarter.tiles, tile_under(texel)) {
            let quad = stored_quad(slot, texel);
            textureStore(heights, texel + shift, layer, quad.xxxx);
            textureStore(heights, texel + shift + vec2i(0, 1), layer, quad.yyyy);
            textureStore(heights, texel + shift + vec2i(1, 0), layer, quad.zzzz);
            textureStore(heights, texel + shift + 1, layer, quad.wwww);
        }
    }
}
