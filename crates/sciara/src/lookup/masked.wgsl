// The soft filter on virtual pages: from the mask where that has the point, else from the pages.

@group(SCIARA_GROUP) @binding(SCIARA_BINDING + 4u) var sciara_mask: texture_2d_array<u32>;

// What the mask holds for a point, or a negative number.
fn sciara_from_mask(light: u32, local: vec3f, normal: vec3f, frag_coord: vec2f) -> f32 {
    let frag = vec2i(floor(frag_coord));
    let tries = select(4, 1, all(normal == vec3f(0.0))) * i32(sciara_is_on_ray(local, frag));
    var masked = -1.0;
    for (var other = 0; other < tries && masked < 0.0; other++) {
        let beside = sciara_beside(local, normal, frag, other);
        let word = select(SCIARA_MASK_UNKNOWN, textureLoad(sciara_mask, beside.pixel, light, 0).x, all(beside.pixel < sciara_frame.size));
        masked = sciara_masked(word, beside.depth);
    }
    return masked;
}

fn sciara_unblocked(light: u32, sun: SciaraSun, local: vec3f, normal: vec3f, frag_coord: vec2f) -> f32 {
    let masked = sciara_from_mask(light, local, normal, frag_coord);
    if masked >= 0.0 {
        return masked;
    }
    let own_level = sciara_level_at(sun, local);
    return sciara_filtered(sun, local, normal, 0.0, own_level, sciara_first_spot(sun, local, own_level));
}
