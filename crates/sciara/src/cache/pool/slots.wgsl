// What the pool remembers between frames. A page's number in the table is its slot.

// The page that a slot of the pool holds. An epoch of 0 means none.
struct Slot {
    page: vec2i,
    epoch: u32,
    // Its place in the per-page arrays, this frame.
    entry: u32,
    // Which of the nine pages around it had slots when it was last summarised.
    neighbours: u32,
    // The slot that keeps its still layer, or 0, and the last edit that moved a mover on it.
    backing: u32,
    moved_at: u32,
}

// A page whose movers have rested for this many edits gives its backing up.
const REST_EDITS = 64u;

struct Allocation {
    needed: u32,
    refused: atomic<u32>,
    resident: u32,
    added: u32,
    least_new_priority: u32,
    free_count: atomic<u32>,
    free_slots: array<u32>,
}
