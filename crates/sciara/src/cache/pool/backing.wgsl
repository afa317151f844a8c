// Shares out the backings, as part of `collect.wgsl`.
//
// A page keeps its backing while movers stir on it. Free ones go to the coarsest pages that ask,
// since those hold the most triangles. A page that gets none redraws both layers.

const MOST_BACKINGS = 256u;

// Not of `bool`, which NVIDIA's Vulkan driver does not zero in workgroup memory.
var<workgroup> taken: array<u32, MOST_BACKINGS>;
var<workgroup> free_backings: array<u32, MOST_BACKINGS>;
var<workgroup> free_count: atomic<u32>;
// For each level of a sun, the pages that ask and those that have been answered.
var<workgroup> asking: array<atomic<u32>, SCIARA_LEVELS_PER_SUN>;
var<workgroup> answered: array<atomic<u32>, SCIARA_LEVELS_PER_SUN>;

fn level_in_sun(held: Slot) -> u32 {
    return u32(entry_level(held.entry)) % SCIARA_LEVELS_PER_SUN;
}

fn keep_or_ask_for_backing(index: u32, stirred: bool) {
    let held = slots[index];
    if stirred {
        slots[index].moved_at = frame.edit;
    }
    if held.backing == 0u {
        atomicAdd(&asking[level_in_sun(held)], u32(stirred));
    } else if stirred || frame.edit - held.moved_at <= REST_EDITS {
        taken[held.backing - frame.slot_count - 1u] = 1u;
    } else {
        slots[index].backing = 0u;
    }
}

fn list_backing_if_free(backing: u32) {
    if backing < frame.backing_count && taken[backing] == 0u {
        free_backings[atomicAdd(&free_count, 1u)] = frame.slot_count + 1u + backing;
    }
}

// Returns whether the page got a backing, which is then yet to be drawn.
fn answer_for_backing(index: u32, stirred: bool) -> bool {
    let held = slots[index];
    if !stirred || held.backing != 0u {
        return false;
    }
    var rank = atomicAdd(&answered[level_in_sun(held)], 1u);
    for (var level = level_in_sun(held) + 1u; level < SCIARA_LEVELS_PER_SUN; level++) {
        rank += atomicLoad(&asking[level]);
    }
    if rank < atomicLoad(&free_count) {
        slots[index].backing = free_backings[rank];
    }
    return slots[index].backing != 0u;
}
