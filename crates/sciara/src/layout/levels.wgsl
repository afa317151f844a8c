// Levels, which are the shadow views of every layout, and how their pages are addressed.

const SCIARA_LEVELS_PER_SUN = 32u;
const SCIARA_MAX_LEVELS = SCIARA_MAX_SUNS * SCIARA_LEVELS_PER_SUN;

// The filter's widest disc, in texels. With its half texel of ramp it stays within one tile's reach.
const SCIARA_WIDEST = 6f;

// A level is a window `SCIARA_WINDOW_PAGES` across, a page 16 × 16 tiles, and a tile 8 × 8 texels.
const SCIARA_PAGE_SHIFT = 7u;
const SCIARA_TILE_SHIFT = 3u;
const SCIARA_PAGE_TEXELS = 1i << SCIARA_PAGE_SHIFT;
const SCIARA_TILE_TEXELS = 1i << SCIARA_TILE_SHIFT;
const SCIARA_PAGE_TILES = SCIARA_PAGE_TEXELS / SCIARA_TILE_TEXELS;
const SCIARA_WINDOW_TEXELS = SCIARA_WINDOW_PAGES * SCIARA_PAGE_TEXELS;
const SCIARA_WINDOW_ENTRIES = u32(SCIARA_WINDOW_PAGES * SCIARA_WINDOW_PAGES);

// A page lives in a slot of the pool: `vec4f` quads of 2 × 2 heights, then one record for each tile.
const SCIARA_SLOT_QUADS = u32(SCIARA_PAGE_TEXELS * SCIARA_PAGE_TEXELS) / 4u;
const SCIARA_SLOT_WORDS = SCIARA_SLOT_QUADS + u32(SCIARA_PAGE_TILES * SCIARA_PAGE_TILES);

struct SciaraLevel {
    // Rows. A turning sun is followed by one level after another, so each has its own direction.
    level_from_local: mat3x4f,
    // The page at the window's corner, counted from the world's origin.
    first_page: vec2i,
    // Pages drawn under another epoch are useless.
    epoch: u32,
    // The height of what its window is centred on.
    focus_height: f32,
}

// The least n for which 2^n is above `x`, which must not be negative.
fn sciara_exponent_above(x: f32) -> i32 {
    return i32(bitcast<u32>(x) >> 23u) - 126;
}

// The finest level up to `coarsest` whose texels are wider than `size`.
fn sciara_level_above(sun: SciaraSun, size: f32, coarsest: i32) -> i32 {
    let level = sun.first_level + sciara_exponent_above(max(size, 0.0)) - sun.first_exponent;
    return max(min(level, coarsest), sun.first_level);
}

// The level for a point whose pixel wants texels of `texel`.
fn sciara_own_level(sun: SciaraSun, texel: f32) -> i32 {
    return sciara_level_above(sun, texel, sun.top_level);
}

// The level on which the widest penumbra that any caster could give a point fits the filter.
fn sciara_widest_level(sun: SciaraSun, local: vec3f) -> i32 {
    let exits = sun.exit - local * sun.exit_per_unit;
    let gap = min(min(exits.x, exits.y), min(exits.z, sun.top - dot(sun.towards, local)));
    return sciara_level_above(sun, gap * sun.spread / SCIARA_WIDEST, sun.end_level - 1);
}

fn sciara_in_window(at: vec2f) -> bool {
    return all(at >= vec2f(0.0)) && all(at < vec2f(f32(SCIARA_WINDOW_TEXELS)));
}

// Where a page of a window is in every per-page array.
fn sciara_entry(level: i32, page: vec2i) -> u32 {
    return u32((level * SCIARA_WINDOW_PAGES + page.y) * SCIARA_WINDOW_PAGES + page.x);
}

// Where a texel's quad is in the pool. Slots count from 1, so that 0 in the table means none.
// Quads run down columns, since neighbouring threads draw neighbouring rows.
fn sciara_quad_address(slot: u32, texel: vec2i) -> u32 {
    let quad = (texel & vec2i(SCIARA_PAGE_TEXELS - 1)) >> vec2u(1u);
    return (slot - 1u) * SCIARA_SLOT_WORDS + u32(quad.x * (SCIARA_PAGE_TEXELS / 2) + quad.y);
}

fn sciara_tile_address(slot: u32, tile: vec2i) -> u32 {
    let within = tile & vec2i(SCIARA_PAGE_TILES - 1);
    return (slot - 1u) * SCIARA_SLOT_WORDS + SCIARA_SLOT_QUADS + u32(within.x * SCIARA_PAGE_TILES + within.y);
}
