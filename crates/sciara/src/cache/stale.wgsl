// For the kernels that take casters to stale pages. Bindings 1 and 5 depend on the kind of
// light, and their own follow these.

@group(0) @binding(0) var<uniform> frame: SciaraFrame;
@group(0) @binding(2) var<uniform> stale_levels: StaleLevels;
@group(0) @binding(3) var<storage> casters: array<Caster>;
@group(0) @binding(4) var geometry: texture_2d<u32>;
@group(0) @binding(6) var<storage> stale: array<StalePage>;

fn stale_page(level: i32, page: vec2i, layer: u32) -> StalePage {
    return stale[LAYERS * page_number(level, page) + layer];
}

// Holds every stale texel of one layer of a level.
fn stale_texels(level: i32, layer: u32) -> Rect {
    let corners = stale_levels.texels[layer_index(window_of(level), layer)];
    return intersection(Rect(corners.xy, corners.zw), texels_of_level(level));
}
