// Skins the boxes of `posed.rs`. Whatever is above the ground follows one bone.

@group(0) @binding(0) var<uniform> bone: mat4x4f;
@group(0) @binding(1) var<storage> rest: array<array<f32, 3>>;
@group(0) @binding(2) var<storage, read_write> posed: array<array<f32, 3>>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&rest) {
        let position = vec4f(rest[id.x][0], rest[id.x][1], rest[id.x][2], 1.0);
        let moved = mix(position, bone * position, saturate(position.y));
        posed[id.x] = array(moved.x, moved.y, moved.z);
    }
}
