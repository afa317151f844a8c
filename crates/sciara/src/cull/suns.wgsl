// The suns that have something to redraw. `lamps.wgsl` is the same for lamps.

// The first and one past the last that a row of workgroups is to cull for.
fn stale_groups(row: u32) -> vec2u {
    return vec2u(row, row + 1u);
}

// One of those: its group, and a bit for each stale level.
fn stale_group(index: u32, layer: u32) -> vec2u {
    return vec2u(index, stale_levels.masks[layer][index]);
}
