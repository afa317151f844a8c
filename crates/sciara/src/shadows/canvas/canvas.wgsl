// Turns a canvas's depths into the positions of its grid, in clip space.

@group(0) @binding(0) var depths: texture_depth_2d;
@group(0) @binding(1) var<storage, read_write> positions: array<array<f32, 3>>;

fn depth_at(texel: vec2i) -> f32 {
    let is_inside = all(vec2u(texel) < textureDimensions(depths));
    return select(1.0, textureLoad(depths, texel, 0), is_inside);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(depths);
    if any(id.xy >= size) {
        return;
    }
    let texel = vec2i(id.xy);
    let depth = depth_at(texel);
    // A triangle bridges a hollow, and would shadow it. So each vertex sinks by the hollow around it.
    var hollow = 0.0;
    for (var way = 0; way < 4; way++) {
        let step = select(vec2i(way - 1, 1), vec2i(1, 0), way == 3);
        hollow = max(hollow, depth - 0.5 * (depth_at(texel + step) + depth_at(texel - step)));
    }
    let clip = (2.0 * vec2f(texel) + 1.0) / vec2f(size) - 1.0;
    // Out of bounds where nothing was drawn, which drops its triangles.
    positions[id.y * size.x + id.x] = array(select(3e38, clip.x, depth < 1.0), -clip.y, depth + hollow);
}
