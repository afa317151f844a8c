// Spreads each tile's bounds over its eight neighbours, so that one read bounds a whole kernel.

@group(0) @binding(0) var<storage> redraws: Queue;
@group(0) @binding(1) var<storage> table: array<u32>;
// A tile's record is two of these: its own bounds, then the spread ones.
@group(0) @binding(2) var<storage, read_write> pool: array<vec2f>;

@compute @workgroup_size(16, 16)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let item = redraws.items[min(queue_group(group), redraws.count - 1u)];
    if queue_group(group) >= redraws.count {
        return;
    }
    let own_page = entry_page(item.x);
    let own_tile = own_page * SCIARA_PAGE_TILES + vec2i(thread.yx);
    var bounds = vec2f(3e38, 0.0);
    for (var index = 0; index < 9; index++) {
        let tile = own_tile + vec2i(index / 3, index % 3) - 1;
        let page = tile >> vec2u(SCIARA_PAGE_SHIFT - SCIARA_TILE_SHIFT);
        var slot = select(0u, item.y, all(page == own_page));
        if slot == 0u && is_window_page(page) {
            slot = table[sciara_entry(entry_level(item.x), page)];
        }
        // A negative low marks a tile with a neighbour missing.
        let other = select(pool[2u * sciara_tile_address(max(slot, 1u), tile)], vec2f(-1.0), slot == 0u);
        bounds = vec2f(min(bounds.x, other.x), max(bounds.y, other.y));
    }
    pool[2u * sciara_tile_address(item.y, own_tile) + 1u] = bounds;
}
