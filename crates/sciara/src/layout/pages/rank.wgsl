// Counts the pages of each priority.

@group(0) @binding(0) var<storage> votes: array<u32>;
// Priority 0 is never admitted, so its place counts the pages that are needed.
@group(0) @binding(1) var<storage, read_write> histogram: array<atomic<u32>, PRIORITIES>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let cast_for = votes[sciara_entry(i32(id.z), vec2i(id.xy))];
    if priority_of(cast_for) != 0u {
        atomicAdd(&histogram[priority_of(cast_for)], 1u);
    }
    if (cast_for & NEEDED) != 0u {
        atomicAdd(&histogram[0], 1u);
    }
}
