// Reads what `invalidate.wgsl` has marked. The kernel binds `stale` and `stale_rects`.

// The tiles of one layer of a page that casters have changed, or that are new.
fn changed_tiles(number: u32, entry: u32, layer: u32) -> u32 {
    let rect = rect_from_growing(stale_rects[layer_index(entry_level(entry), layer)]);
    return stale[LAYERS * number + layer].tiles | tiles_of(rect, entry_page(entry));
}
