// Tests light-space boxes against the stale tiles.

fn touches_stale(level: i32, box: Box) -> bool {
    let level_from_light = levels[level].level_from_light;
    let low = sciara_in_level(level_from_light, box.centre - box.half);
    let high = sciara_in_level(level_from_light, box.centre + box.half);
    // A box that holds no texel's centre draws nothing, and neither does one below the floor.
    let texels = stale_texels_between(level, low.xy - BOX_MARGIN, high.xy + BOX_MARGIN);
    let pages = pages_of(texels);
    for (var y = pages.low.y; y <= pages.high.y && high.z > 0.0; y++) {
        for (var x = pages.low.x; x <= pages.high.x; x++) {
            let entry = sciara_entry(level, vec2i(x, y));
            if tiles_meet(stale[entry], tiles_of(texels, vec2i(x, y))) && table[entry] != 0u {
                return true;
            }
        }
    }
    return false;
}

// Those of a sun's `candidates` on which the box touches a stale tile.
fn levels_touched(sun: u32, candidates: u32, box: Box) -> u32 {
    var touched = 0u;
    for (var left = candidates; left != 0u; left &= left - 1u) {
        if touches_stale(lowest_level(sun, left), box) {
            touched |= 1u << firstTrailingBit(left);
        }
    }
    return touched;
}
