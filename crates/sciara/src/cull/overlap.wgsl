// Tests boxes against the stale tiles.

fn touches_stale(level: i32, layer: u32, turned: TurnedBox) -> bool {
    let box = box_in_level(levels[level].level_from_local, turned);
    // A box that holds no texel's centre draws nothing, and neither does one below the floor.
    let texels = texels_in(box, stale_texels(level, layer));
    let pages = pages_of(texels);
    for (var at = pages.low; at.y <= pages.high.y && box.centre.z + box.half.z > 0.0;) {
        if tiles_meet(stale_page(level, at, layer).tiles, tiles_of(texels, at)) {
            return true;
        }
        at = select(vec2i(at.x + 1, at.y), vec2i(pages.low.x, at.y + 1), at.x == pages.high.x);
    }
    return false;
}

// Those of a sun's `candidates` on which the box touches a stale tile of a layer.
fn levels_touched(sun: u32, layer: u32, candidates: u32, box: TurnedBox) -> u32 {
    var touched = 0u;
    for (var left = candidates; left != 0u; left &= left - 1u) {
        if touches_stale(lowest_level(sun, left), layer, box) {
            touched |= 1u << firstTrailingBit(left);
        }
    }
    return touched;
}
