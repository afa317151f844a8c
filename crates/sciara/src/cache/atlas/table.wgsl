// Finds the atlas's pages, which are all kept.

@group(0) @binding(5) var<uniform> stale_lamps: StaleLamps;

// One rectangle around several faces would hold many others.
const MOST_MARKED_PAGES = 0x7fffffffi;

fn page_number(level: i32, page: vec2i) -> u32 {
    _ = frame.stamp;
    return u32(page.y) * stale_lamps.side + u32(page.x) + 1u;
}
