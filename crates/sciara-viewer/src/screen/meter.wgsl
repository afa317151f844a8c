// For each row of two judged frames, the sum of their differences and the count of its judged pixels.

@group(0) @binding(0) var left: texture_2d<f32>;
@group(0) @binding(1) var right: texture_2d<f32>;
@group(0) @binding(2) var<storage, read_write> rows: array<vec2f>;

@compute @workgroup_size(GROUP_SIZE)
fn sum_rows(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&rows) {
        return;
    }
    var sum = vec2f(0.0);
    for (var at = vec2u(0u, id.x); at.x < textureDimensions(left).x; at.x++) {
        let shown = textureLoad(left, at, 0).r;
        sum += f32(shown >= 0.0) * vec2f(abs(shown - textureLoad(right, at, 0).r), 1.0);
    }
    rows[id.x] = sum;
}
