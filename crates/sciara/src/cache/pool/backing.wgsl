// Shares out the backings, as part of `collect.wgsl`.
//
// A page keeps its backing while movers stir on it. Spare ones go to the coarsest pages that ask,
// since those hold the most triangles. A page that gets none redraws both layers.

// Backings that stay with their pages.
var<workgroup> kept_backings: atomic<u32>;
// For each level of a sun, the pages that ask and those that have been answered.
var<workgroup> asking: array<atomic<u32>, SCIARA_LEVELS_PER_SUN>;
var<workgroup> answered: array<atomic<u32>, SCIARA_LEVELS_PER_SUN>;

fn level_in_sun(held: Slot) -> u32 {
    return u32(entry_level(held.entry)) % SCIARA_LEVELS_PER_SUN;
}

// Frees a backing unless its page, whose slot is its `entry`, still has it. It is on no list of
// free slots until the next frame, so it counts as kept in this one.
fn release_if_orphaned(index: u32) {
    atomicAdd(&kept_backings, 1u);
    if slots[slots[index].entry].backing != index + 1u {
        slots[index].backing = 0u;
    }
}

fn keep_or_ask_for_backing(index: u32, stirred: bool) {
    let held = slots[index];
    if stirred {
        slots[index].moved_at = frame.edit;
    }
    if held.backing == 0u {
        atomicAdd(&asking[level_in_sun(held)], u32(stirred));
    } else if !stirred && frame.edit - held.moved_at > REST_EDITS {
        slots[index].backing = 0u;
    }
}

// Returns whether the page got a backing, which is then yet to be drawn.
fn answer_for_backing(index: u32, stirred: bool) -> bool {
    let held = slots[index];
    if !stirred || held.backing != 0u {
        return false;
    }
    var rank = atomicLoad(&kept_backings) + atomicAdd(&answered[level_in_sun(held)], 1u);
    for (var level = level_in_sun(held) + 1u; level < SCIARA_LEVELS_PER_SUN; level++) {
        rank += atomicLoad(&asking[level]);
    }
    if rank < frame.backing_count {
        let backing = allocation.free_slots[atomicSub(&allocation.free_count, 1u) - 1u];
        // Dormant as well as empty, since another thread may read it half written.
        slots[backing] = Slot(vec2i(0), 0u, index, 0u, IS_BACKING, 0u, 1u, 0u);
        slots[index].backing = backing + 1u;
    }
    return rank < frame.backing_count;
}
