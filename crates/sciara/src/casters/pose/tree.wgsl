// Fits one box of a posed caster's tree. The tree keeps the shape that it had at rest.

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let posed = batch[id.y];
    if id.x >= posed.tree_words {
        return;
    }
    let words = tree_word(posed, id.x).w;
    let end = id.x + words;
    var extent = NO_EXTENT;
    for (var at = id.x; at < end;) {
        let is_long = at % (SPAN * SPAN) == 0u && at + SPAN * SPAN <= end;
        if at % SPAN == 0u && at + SPAN <= end {
            extent = joined(extent, extents[long_span_at(id.y, at) + select(1u + at / SPAN % SPAN, 0u, is_long)]);
            at += select(SPAN, SPAN * SPAN, is_long);
        } else {
            extent = joined(extent, word_extent(posed, at));
            at++;
        }
    }
    let whole = extents[id.y * node_at(0u).count];
    let centre = 0.5 * (whole.low + whole.high);
    let scale = grid_scale(0.5 * (whole.high - whole.low));
    let low = vec3u((extent.low - centre) * scale + GRID_MIDDLE - 0.5);
    let high = vec3u((extent.high - centre) * scale + GRID_MIDDLE + 1.5);
    if words != 0u {
        textureStore(geometry, texel_of_word(posed.tree + id.x), vec4u(select(low | (high << vec3u(16u)), vec3u(0u), extent.low > extent.high), words));
    }
}
