// Reduces the depth buffer to its range.

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let depths = depths_in(id.xy);
    let keys = vec2u(key_of(-depths.x), key_of(depths.y));
    for (var end = 0; end < 2 && depths.x <= depths.y; end++) {
        if keys[end] > atomicLoad(&seen.depths[end]) {
            atomicMax(&seen.depths[end], keys[end]);
        }
    }
}
