// Stores heights in one layer of a depth texture, with an instance to a quarter. The vertices are
// numbered from four times the layer.

struct Painted {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) slot_and_tiles: vec2u,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Painted {
    let quarter = listed_quarter(index);
    let whole = Rect(quarter.corner, quarter.corner + QUARTER_TEXELS - 1);
    let texels = moved_by(intersection(whole, texels_of(quarter.tiles, pages_of(whole).low)), shift_of(quarter));
    let corner = select(texels.low, texels.high + 1, (vec2u(vertex) & vec2u(1u, 2u)) != vec2u(0u));
    let clip = (2.0 * vec2f(corner) / (maps.stored_size * maps.samples_across) - 1.0) * vec2f(1.0, -1.0);
    let is_drawn = quarter.slot != 0u && layer_of(quarter) == vertex / 4u;
    return Painted(vec4f(select(vec2f(2.0), clip, is_drawn), 0.0, 1.0), vec2u(slot_of(quarter), quarter.tiles));
}

@fragment
fn paint(painted: Painted) -> @builtin(frag_depth) f32 {
    // Pages line up in the level and the texture, and only the place within one matters.
    let texel = vec2i(painted.position.xy);
    if !tiles_meet(painted.slot_and_tiles.y, tile_under(texel)) {
        discard;
    }
    return stored_quad(painted.slot_and_tiles.x, texel)[2 * (texel.x & 1) + (texel.y & 1)];
}
