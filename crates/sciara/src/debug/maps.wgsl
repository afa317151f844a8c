// Classic maps, for `overlay.wgsl`.

@group(0) @binding(2) var heights: texture_2d_array<f32>;
@group(0) @binding(3) var<storage> redrawn: array<u32>;
const OWN_BINDINGS = 4u;

// The texel of the texture that is at a place in a map's box.
fn texel_in(number: u32, at: vec2f) -> vec2i {
    return vec2i((at + sciara_maps.maps[number].corner) * sciara_maps.samples_across) % vec2i(textureDimensions(heights));
}

fn place_of(local: vec3f) -> Place {
    for (var index = 0u; index < sciara_maps.per_sun; index++) {
        let number = overlay.light * sciara_maps.per_sun + index;
        let map = sciara_maps.maps[number];
        if sciara_share(number, local) > select(0.5, 0.0, index + 1u == sciara_maps.per_sun) {
            let at = sciara_in_level(map.map_from_local, local).xy;
            let texel = texel_in(number, at);
            let page = vec2u(texel / SCIARA_PAGE_TEXELS);
            let side = textureDimensions(heights).x >> SCIARA_PAGE_SHIFT;
            let tiles = redrawn[(number * side + page.y) * side + page.x];
            return Place(i32(index), at + map.corner, sciara_texels_per_unit(map.map_from_local), tiles_meet(tiles, tile_under(texel)));
        }
    }
    return Place(-1, vec2f(0.0), 1.0, false);
}

fn height_at(number: u32, at: vec2f) -> f32 {
    return textureLoad(heights, texel_in(number, at), number, 0).x / SCIARA_STORED_PER_TEXEL;
}

// The maps in a row, each framed in its colour. `at` is from the viewport's bottom left corner.
fn inset(at: vec2f, size: vec2f) -> vec4f {
    let side = floor(min(size.x / f32(sciara_maps.per_sun), 0.45 * size.y));
    let index = u32(at.x / side);
    if index >= sciara_maps.per_sun || at.y > side {
        return vec4f(0.0);
    }
    let within = at % side;
    if any(min(within, side - within) < vec2f(2.0)) {
        return vec4f(color_of(i32(index)), 1.0);
    }
    let number = overlay.light * sciara_maps.per_sun + index;
    let range = sciara_maps.maps[number].heights;
    let texel = within / side * sciara_maps.size;
    let height = height_at(number, texel);
    let steps = vec2f(height_at(number, texel + vec2f(1.0, 0.0)), height_at(number, texel + vec2f(0.0, 1.0))) - height;
    return relief(select(0.0, mix(0.3, 1.0, (height - range.x) / (range.y - range.x)), height > 0.0), steps);
}

fn box_count() -> u32 {
    return sciara_maps.per_sun;
}

fn box_of(index: u32) -> Outline {
    let map = sciara_maps.maps[overlay.light * sciara_maps.per_sun + index];
    let rows = map.map_from_local;
    let steps = sciara_axes(rows) * (1.0 / dot(rows[0].xyz, rows[0].xyz));
    let corner = steps * (vec3f(0.0, 0.0, map.heights.x) - sciara_in_level(rows, vec3f(0.0)));
    return Outline(corner, mat3x3f(steps[0] * sciara_maps.size, steps[1] * sciara_maps.size, steps[2] * (map.heights.y - map.heights.x)));
}
