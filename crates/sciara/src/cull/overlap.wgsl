// Tests boxes against the stale tiles.

fn touches_stale(level: i32, layer: u32, box: TurnedBox) -> bool {
    let texels = texels_under_box(level, box, stale_texels(level, layer));
    let pages = pages_of(texels);
    for (var at = pages.low; at.y <= pages.high.y; at = next_in(pages, at)) {
        if tiles_meet(stale_page(level, at, layer).tiles, tiles_of(texels, at)) {
            return true;
        }
    }
    return false;
}

// Those of a group's `candidates` on which the box touches a stale tile of a layer.
fn levels_touched(group: u32, layer: u32, candidates: u32, box: TurnedBox) -> u32 {
    var touched = 0u;
    for (var left = select(0u, candidates, is_in_range(group, box)); left != 0u; left &= left - 1u) {
        if touches_stale(lowest_level(group, left), layer, box) {
            touched |= 1u << firstTrailingBit(left);
        }
    }
    return touched;
}
