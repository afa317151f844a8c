// For the kernels that take casters to stale pages. Their own bindings follow these.

@group(0) @binding(0) var<uniform> frame: SciaraFrame;
@group(0) @binding(1) var<uniform> levels: array<SciaraLevel, SCIARA_MAX_LEVELS>;
@group(0) @binding(2) var<uniform> stale_levels: StaleLevels;
@group(0) @binding(3) var<storage> casters: array<Caster>;
@group(0) @binding(4) var<storage> geometry: array<vec4u>;
@group(0) @binding(5) var<storage> table: array<u32>;
@group(0) @binding(6) var<storage> stale: array<StalePage>;

fn stale_page(level: i32, page: vec2i, layer: u32) -> StalePage {
    return stale[LAYERS * table[sciara_entry(level, page)] + layer];
}

// Holds every stale texel of one layer of a level.
fn stale_texels(level: i32, layer: u32) -> Rect {
    let corners = stale_levels.texels[layer_index(level, layer)];
    return Rect(corners.xy, corners.zw);
}
