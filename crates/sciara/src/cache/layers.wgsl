// What the cache finds stale in a frame.

// Casters are drawn in two layers. A page with a backing keeps the still one apart, so that a
// mover redraws only movers. In any other page they share the slot.
const STILL = 0u;
const MOVING = 1u;
const LAYERS = 2u;

// What to redraw of one layer of one page, and into which slot of the pool. The table gives each
// page a number from 1, and there are `LAYERS` of these for each number from 0.
struct StalePage {
    tiles: u32,
    slot: u32,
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
fn first_layer(still: StalePage, moving: StalePage) -> u32 {
    return select(STILL, MOVING, still.slot == moving.slot);
}
