// The classic maps of a frame. Each is one layer of a texture, and wraps round in it.

const SCIARA_MAX_MAPS = 9u * SCIARA_MAX_SUNS;

struct SciaraMap {
    // Rows. x and y are in texels from the corner of its box, and z is the height.
    map_from_local: mat3x4f,
    // Where that corner is in the texture.
    corner: vec2f,
    // The heights of the box's far side and its near side.
    heights: vec2f,
    // The map gives way to the next one, or to no shadow, as a point nears this depth in the view
    // or the edge of the box. Each factor is one over the width of that band.
    end_depth: f32,
    fade_per_depth: f32,
    fade_per_texel: f32,
    // A point below this height is outside it.
    lowest: f32,
    // The first of its level's texels that the texture holds.
    first_texel: vec2i,
    // Changes when the casters' edits are due to be drawn.
    refresh: u32,
}

struct SciaraMaps {
    // Texels across a box, and across the texture.
    size: f32,
    stored_size: f32,
    // Texels at a box's edge that only the filter's outer taps may read.
    margin: f32,
    // A level has this many texels across each of its map's.
    samples_across: f32,
    per_sun: u32,
    dithers: u32,
    maps: array<SciaraMap, SCIARA_MAX_MAPS>,
}
