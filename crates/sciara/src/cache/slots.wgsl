// What the cache remembers between frames, and what it finds stale in this one.

// The page that a slot of the pool holds. An epoch of 0 means none.
struct Slot {
    page: vec2i,
    epoch: u32,
    // Its place in the per-page arrays, this frame.
    entry: u32,
    // Which of the nine pages around it had slots when it was last summarised.
    neighbours: u32,
}

struct Allocation {
    needed: u32,
    refused: atomic<u32>,
    resident: u32,
    least_priority: u32,
    free_count: atomic<u32>,
    free_slots: array<u32>,
}

// For each level, a rectangle of texels that only grows: `WINDOW.high - low + 1`, then `high + 1`.
// All zeros is empty, and `atomicMax` makes a union.
alias GrowingRects = array<array<atomic<u32>, 4>, SCIARA_MAX_LEVELS>;

fn growing_from_rect(rect: Rect) -> vec4u {
    return vec4u(vec4i(WINDOW.high - rect.low, rect.high) + 1);
}

fn rect_from_growing(growing: vec4u) -> Rect {
    return Rect(WINDOW.high + 1 - vec2i(growing.xy), vec2i(growing.zw) - 1);
}

// Where there is something to redraw.
struct StaleLevels {
    // The dispatch over the casters: empty if nothing is stale.
    groups: vec3u,
    // For each sun, a bit for each of its levels.
    masks: vec4u,
    texels: array<vec4i, SCIARA_MAX_LEVELS>,
}
