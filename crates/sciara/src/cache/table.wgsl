// Finds a sun's pages.

@group(0) @binding(5) var<storage> table: array<u32>;

// A box over more pages than this joins its level's rectangle, so that no thread runs long.
const MOST_MARKED_PAGES = 25;

fn page_number(level: i32, page: vec2i) -> u32 {
    return table[sciara_entry(level, page)];
}
