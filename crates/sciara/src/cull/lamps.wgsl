// The lamps that have something to redraw, as `suns.wgsl` has the suns. One thread takes them all.

fn stale_groups(row: u32) -> vec2u {
    return vec2u(0u, stale_lamps.count);
}

fn stale_group(index: u32, layer: u32) -> vec2u {
    let listed = stale_lamps.lamps[index / 4u][index % 4u];
    return vec2u(listed >> 8u, listed & 255u);
}
