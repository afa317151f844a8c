// What the pool remembers between frames. A page's number in the table is its slot.

// The page that a slot of the pool holds. An epoch of 0 means none.
struct Slot {
    page: vec2i,
    epoch: u32,
    // Its place in the per-page arrays, this frame.
    entry: u32,
    // Which of the nine pages around it had slots when it was last summarised.
    neighbours: u32,
    // The slot that keeps its still layer, or 0, and the last edit that moved a mover on it. In a
    // slot that is a backing itself, `IS_BACKING`.
    backing: u32,
    moved_at: u32,
    // Frames since it was wanted, and the edit that it then showed. Votes are noisy, so a page that
    // drops out is often back at once. It lies dormant until its slot is needed or a caster changes.
    dormancy: u32,
    edit: u32,
}

const IS_BACKING = 0xffffffffu;
// A page whose movers have rested for this many edits gives its backing up.
const REST_EDITS = 64u;

fn is_live(slot: Slot) -> bool {
    return slot.epoch != 0u && slot.dormancy == 0u;
}

struct Allocation {
    needed: u32,
    refused: atomic<u32>,
    resident: u32,
    added: u32,
    least_new_priority: u32,
    free_count: atomic<u32>,
    // A stack, with the empty slots on top and the pages that were wanted last at the bottom.
    free_slots: array<u32>,
}
