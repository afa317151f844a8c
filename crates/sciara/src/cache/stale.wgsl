// What is stale, for the stages that follow. The kernel binds `table`, `stale` and `stale_levels`.

fn stale_page(level: i32, page: vec2i, layer: u32) -> StalePage {
    return stale[LAYERS * table[sciara_entry(level, page)] + layer];
}

// Holds every stale texel of one layer of a level.
fn stale_texels(level: i32, layer: u32) -> Rect {
    let corners = stale_levels.texels[layer_index(level, layer)];
    return Rect(corners.xy, corners.zw);
}
