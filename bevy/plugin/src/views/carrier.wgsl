// Copies a view's clusters into its carrier, and marks the lamps that have Sciara's shadows.

// Bevy's `ClusteredLight`, as far as it matters here.
struct Light {
    before: array<vec4f, 3>,
    flags: u32,
    between: array<f32, 3>,
    soft_shadow_size: f32,
}

struct Mark {
    // Its place among Bevy's lights.
    light: u32,
    flags: u32,
    soft_shadow_size: f32,
}

@group(0) @binding(0) var<storage> clusters: array<u32>;
@group(0) @binding(1) var<storage> indices: array<u32>;
@group(0) @binding(2) var<storage, read_write> carried_clusters: array<u32>;
@group(0) @binding(3) var<storage, read_write> carried_indices: array<u32>;
// The last is none.
@group(0) @binding(4) var<storage> marks: array<Mark>;
@group(0) @binding(5) var<storage, read_write> lights: array<Light>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let threads = 64u * groups.x;
    for (var at = id.x; at < arrayLength(&clusters); at += threads) {
        carried_clusters[at] = clusters[at];
    }
    for (var at = id.x; at < arrayLength(&indices); at += threads) {
        carried_indices[at] = indices[at];
    }
    for (var at = id.x; at + 1u < arrayLength(&marks); at += threads) {
        lights[marks[at].light].flags |= marks[at].flags;
        lights[marks[at].light].soft_shadow_size = marks[at].soft_shadow_size;
    }
}
