// What a frame is, and how virtual pages are addressed. Every kernel and the host's shader share it.
//
// Spaces:
//   local   the world's axes, with the origin near what the camera sees
//   level   texels of one level: x and y from the corner of its window, and z, the *height*, from
//           its floor towards the sun

const SCIARA_MAX_SUNS = 4u;
const SCIARA_LEVELS_PER_SUN = 32u;
const SCIARA_MAX_LEVELS = SCIARA_MAX_SUNS * SCIARA_LEVELS_PER_SUN;
// How many levels finer than its pixel a point may use, where the pool has room.
const SCIARA_FINER_LEVELS = 3i;

// The filter's widest disc, in texels. With its half texel of ramp it stays within one tile's reach.
const SCIARA_WIDEST = 6f;

// A level is a window of 64 × 64 pages, a page 16 × 16 tiles, and a tile 8 × 8 texels.
const SCIARA_WINDOW_PAGES = 64i;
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

struct SciaraSun {
    towards: vec3f,
    // A penumbra's radius for each unit of gap between blocker and receiver.
    spread: f32,
    // Bounds on that gap. A ray from a point has left the casters' box after `exit` less the
    // point times `exit_per_unit`, on any axis, and none is higher than `top`.
    exit: vec3f,
    top: f32,
    exit_per_unit: vec3f,
    // Its levels run from `first_level`, whose texels are 2^`first_exponent` wide, up to
    // `end_level`. There are none if the sun is absent or nothing casts.
    first_exponent: i32,
    first_level: i32,
    // This one is always resident, and holds every caster. Those above it are drawn only when a
    // receiver lies so far beyond the casters that its penumbra needs them.
    top_level: i32,
    end_level: i32,
}

struct SciaraFrame {
    local_from_clip: mat4x4f,
    clip_from_local: mat4x4f,
    // From a pixel to the next one across and down: at a depth of 1 in perspective, else at any.
    pixel_steps: mat2x3f,
    // A point wants texels up to this wide: a linear function of its position, but no less than
    // `texel_per_distance` of its length, which serves points beside and behind the camera.
    texel_from_local: vec4f,
    local_from_shading: vec3f,
    texel_per_distance: f32,
    // The world position of the local origin is `cell + fraction`.
    cell: vec3i,
    caster_count: u32,
    fraction: vec3f,
    slot_count: u32,
    // Depth runs along this. The factor turns it, or in perspective its logarithm, into texels.
    forward: vec3f,
    texels_per_depth: f32,
    // The viewport in the depth buffer, which is empty if there is none, and that buffer's precision.
    corner: vec2u,
    size: vec2u,
    depth_step: f32,
    // Counts the frames in which a caster changed.
    edit: u32,
    // Slots for the still layer of pages with movers. They follow the other `slot_count`.
    backing_count: u32,
    // The same as in the last frame if the camera, the suns and the settings are.
    stamp: u32,
    // About how many pages may be added in this frame.
    most_new_pages: u32,
    perspective: u32,
    draw_rounds: u32,
    suns: array<SciaraSun, SCIARA_MAX_SUNS>,
}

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

fn sciara_texel_wanted(frame_row: vec4f, per_distance: f32, local: vec3f) -> f32 {
    return max(dot(frame_row, vec4f(local, 1.0)), per_distance * length(local));
}

fn sciara_in_level(level_from_local: mat3x4f, local: vec3f) -> vec3f {
    return vec4f(local, 1.0) * level_from_local;
}

// A level's axes, as columns. Multiply a local direction by them.
fn sciara_axes(level_from_local: mat3x4f) -> mat3x3f {
    return mat3x3f(level_from_local[0].xyz, level_from_local[1].xyz, level_from_local[2].xyz);
}

fn sciara_texels_per_unit(level_from_local: mat3x4f) -> f32 {
    return length(level_from_local[0].xyz);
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
