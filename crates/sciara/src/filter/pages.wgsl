// The filter's only access to the pages.

@group(SCIARA_GROUP) @binding(SCIARA_BINDING) var<uniform> sciara_frame: SciaraFrame;
@group(SCIARA_GROUP) @binding(SCIARA_BINDING + 1u) var<uniform> sciara_levels: array<SciaraLevel, SCIARA_MAX_LEVELS>;
@group(SCIARA_GROUP) @binding(SCIARA_BINDING + 2u) var<storage> sciara_table: array<u32>;
@group(SCIARA_GROUP) @binding(SCIARA_BINDING + 3u) var<storage> sciara_pool: array<vec4f>;

fn sciara_level_from_local(level: i32) -> mat3x4f {
    return sciara_levels[level].level_from_local;
}

// The slot that holds a texel of a level's window, or 0.
fn sciara_slot(level: i32, texel: vec2i) -> u32 {
    return sciara_table[sciara_entry(level, (texel >> vec2u(SCIARA_PAGE_SHIFT)) & vec2i(SCIARA_WINDOW_PAGES - 1))];
}

// The heights at (0, 0), (0, 1), (1, 0) and (1, 1) from an even texel.
fn sciara_quad(slot: u32, texel: vec2i) -> vec4f {
    return sciara_pool[sciara_quad_address(max(slot, 1u), texel)];
}

fn sciara_texel(slot: u32, texel: vec2i) -> f32 {
    return sciara_quad(slot, texel)[2 * (texel.x & 1) + (texel.y & 1)];
}

// The lowest and the highest height within at least a tile's width of a texel. The lowest is
// negative if some of those texels have no slot, and the highest is negated unless they are flat.
fn sciara_summary(slot: u32, texel: vec2i) -> vec2f {
    return sciara_pool[sciara_tile_address(max(slot, 1u), texel >> vec2u(SCIARA_TILE_SHIFT))].zw;
}

fn sciara_height(level: i32, texel: vec2i) -> f32 {
    let slot = sciara_slot(level, texel);
    return select(0.0, sciara_texel(slot, texel), slot != 0u);
}
