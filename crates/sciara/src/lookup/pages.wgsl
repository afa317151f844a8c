// A classic filter on virtual pages.

// The heights at (0, 0), (0, 1), (1, 0) and (1, 1) from a texel.
fn sciara_heights(level: i32, texel: vec2i) -> vec4f {
    var heights: vec4f;
    for (var index = 0; index < 4; index++) {
        heights[index] = sciara_height(level, texel + vec2i(index >> 1u, index & 1));
    }
    return heights;
}

fn sciara_unblocked(light: u32, sun: SciaraSun, local: vec3f, normal: vec3f, frag_coord: vec2f) -> f32 {
    let spot = sciara_finest_spot(sun, local, sciara_level_at(sun, local));
    if spot.room < 0.0 {
        return 1.0;
    }
    let heights = vec2f(0.0, f32(SCIARA_WINDOW_TEXELS));
    return sciara_filter(sciara_site(sun, spot.level, sciara_level_from_local(spot.level), heights, local, normal, sciara_noise(frag_coord)));
}
