// Joins the summaries around each tile of the redrawn pages.

@group(0) @binding(0) var<storage> redraws: Queue;
@group(0) @binding(1) var<storage> table: array<u32>;
// A tile's record is two of these: its own summary, then the joined one.
@group(0) @binding(2) var<storage, read_write> pool: array<vec2f>;

// How far flat tiles may stray from a common plane, in texels.
const FLAT = 0.4;

fn summary_at(level: i32, tile: vec2i) -> vec2f {
    let page = tile >> vec2u(SCIARA_PAGE_SHIFT - SCIARA_TILE_SHIFT);
    let slot = select(0u, table[sciara_entry(level, page & vec2i(SCIARA_WINDOW_PAGES - 1))], is_window_page(page));
    return select(pool[2u * sciara_tile_address(max(slot, 1u), tile)], vec2f(-1.0), slot == 0u);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let quarter = quarter_at(group);
    if quarter.slot == 0u {
        return;
    }
    let tile = (quarter.corner >> vec2u(SCIARA_TILE_SHIFT)) + vec2i(thread.yx);
    pool[2u * sciara_tile_address(quarter.slot, tile) + 1u] = joined_summary(quarter.level, tile, vec2f(FLAT, 0.0));
}
