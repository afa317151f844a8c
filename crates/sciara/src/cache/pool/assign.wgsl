// Gives a free slot to each admitted page that has none.

@group(0) @binding(0) var<uniform> levels: array<SciaraLevel, SCIARA_MAX_LEVELS>;
@group(0) @binding(1) var<storage> votes: array<u32>;
@group(0) @binding(2) var<storage, read_write> slots: array<Slot>;
@group(0) @binding(3) var<storage, read_write> table: array<u32>;
@group(0) @binding(4) var<storage, read_write> allocation: Allocation;
@group(0) @binding(5) var<storage, read_write> stale: array<StalePage>;
@group(0) @binding(6) var<uniform> frame: SciaraFrame;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    let level = levels[group.z];
    let entry = sciara_entry(i32(group.z), vec2i(id.xy));
    if table[entry] != 0u {
        return;
    }
    if priority_of(votes[entry]) >= allocation.least_new_priority {
        let index = allocation.free_slots[atomicSub(&allocation.free_count, 1u) - 1u];
        slots[index] = Slot(level.first_page + vec2i(id.xy), level.epoch, entry, 0u, 0u, 0u, 0u, frame.edit);
        table[entry] = index + 1u;
        stale[LAYERS * (index + 1u) + STILL].tiles = ALL_TILES;
    } else if (votes[entry] & NEEDED) != 0u {
        atomicAdd(&allocation.refused, 1u);
    }
}
