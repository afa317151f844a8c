// Where a redrawn quarter of a page is in the pool, and where it goes in the texture.

@group(0) @binding(0) var<uniform> levels: array<SciaraLevel, SCIARA_MAX_LEVELS>;
@group(0) @binding(1) var<uniform> maps: SciaraMaps;
@group(0) @binding(2) var<storage> redraws: Queue;
@group(0) @binding(3) var<storage> stale: array<StalePage>;
@group(0) @binding(4) var<storage> pool: array<vec4f>;

fn layer_of(quarter: Quarter) -> u32 {
    return u32(quarter.level) / SCIARA_LEVELS_PER_SUN * maps.per_sun + u32(quarter.level) % SCIARA_LEVELS_PER_SUN;
}

// The step from the level's texels to the texture's.
fn shift_of(quarter: Quarter) -> vec2i {
    let pages = i32(maps.stored_size * maps.samples_across) / SCIARA_PAGE_TEXELS;
    let page = quarter.corner >> vec2u(SCIARA_PAGE_SHIFT);
    return ((levels[quarter.level].first_page + page) % pages - page) * SCIARA_PAGE_TEXELS;
}

fn slot_of(quarter: Quarter) -> u32 {
    return max(stale[LAYERS * quarter.slot + MOVING].slot, 1u);
}

fn stored_quad(slot: u32, texel: vec2i) -> vec4f {
    return pool[sciara_quad_address(slot, texel)] * (SCIARA_STORED_PER_TEXEL / maps.samples_across);
}
