// What the cache remembers between frames, and what it finds stale in this one.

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

// Casters are drawn in two layers. A page with a backing keeps the still one apart, so that a
// mover redraws only movers. In any other page they share the slot.
const STILL = 0u;
const MOVING = 1u;
const LAYERS = 2u;
// A page whose movers have rested for this many edits gives its backing up.
const REST_EDITS = 64u;

// What to redraw of one layer of one page, and where. There are `LAYERS` for each slot from 0.
struct StalePage {
    tiles: u32,
    slot: u32,
}

struct Allocation {
    needed: u32,
    refused: atomic<u32>,
    resident: u32,
    added: u32,
    least_new_priority: u32,
    free_count: atomic<u32>,
    free_slots: array<u32>,
}

// For each layer of each level, a rectangle of texels that only grows: `WINDOW.high - low + 1`, then `high + 1`.
// All zeros is empty, and `atomicMax` makes a union.
alias GrowingRects = array<array<atomic<u32>, 4>, LAYERS * SCIARA_MAX_LEVELS>;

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
    // Whether the pages and the frame are as they last were, and that frame's stamp.
    unchanged: u32,
    stamp: u32,
    // For each layer and sun, a bit for each of its levels.
    masks: array<vec4u, LAYERS>,
    texels: array<vec4i, LAYERS * SCIARA_MAX_LEVELS>,
}

fn layer_index(level: i32, layer: u32) -> u32 {
    return layer * SCIARA_MAX_LEVELS + u32(level);
}

// The first layer of a slot that is drawn by itself. Without a backing, both are drawn as one.
fn first_layer(slot: u32, still: StalePage) -> u32 {
    return select(STILL, MOVING, still.slot == slot);
}
