// Morphs and skins the casters of one mesh: a thread for each vertex, and a row of them for each caster.

// Planes with a value for each vertex: positions, joints, weights, and then each morph target's change.
@group(0) @binding(0) var<storage> rest: array<vec4f>;
// The counts of vertices, joints and morph targets. Then for each caster, three rows for each joint
// and a weight for each target.
@group(0) @binding(1) var<storage> controls: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> posed: array<array<f32, 3>>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let counts = vec3u(controls[0].xyz);
    if id.x >= counts.x {
        return;
    }
    let joints = 1u + id.y * (3u * counts.y + counts.z);
    var position = rest[id.x];
    for (var morph = 0u; morph < counts.z; morph++) {
        let weight = controls[joints + 3u * counts.y + morph].x;
        if weight != 0.0 {
            position += weight * rest[(3u + morph) * counts.x + id.x];
        }
    }
    var skinned = vec3f(0.0);
    for (var slot = 0; slot < 4; slot++) {
        let at = joints + 3u * u32(rest[counts.x + id.x][slot]);
        skinned += rest[2u * counts.x + id.x][slot] * (position * mat3x4f(controls[at], controls[at + 1u], controls[at + 2u]));
    }
    posed[id.y * counts.x + id.x] = array(skinned.x, skinned.y, skinned.z);
}
