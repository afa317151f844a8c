// The soft filter on virtual pages: from the mask where that has the point, else from the pages.

@group(SCIARA_GROUP) @binding(SCIARA_BINDING + 4u) var sciara_mask: texture_2d_array<u32>;

fn sciara_masked_at(light: u32, at: SciaraBeside) -> f32 {
    return sciara_masked(select(SCIARA_MASK_UNKNOWN, textureLoad(sciara_mask, at.pixel, light, 0).x, all(at.pixel < sciara_frame.size)), at.depth, at.slack);
}

// What the mask holds for a point, or a negative number.
fn sciara_from_mask(light: u32, local: vec3f, normal: vec3f, frag_coord: vec2f) -> f32 {
    let frag = vec2i(floor(frag_coord));
    if !sciara_is_on_ray(local, frag) {
        return -1.0;
    }
    let depth = dot(sciara_frame.forward, local);
    var masked = sciara_masked_at(light, SciaraBeside(vec2u(frag) - sciara_frame.corner, depth, 0u));
    if masked >= 0.0 || all(normal == vec3f(0.0)) {
        return masked;
    }
    let tilt = sciara_tilt(local, normal, depth);
    for (var other = 1; other < 4 && masked < 0.0; other++) {
        masked = sciara_masked_at(light, sciara_beside(frag, depth, tilt, other));
    }
    return masked;
}

fn sciara_unblocked(light: u32, sun: SciaraSun, local: vec3f, normal: vec3f, frag_coord: vec2f) -> f32 {
    let masked = sciara_from_mask(light, local, normal, frag_coord);
    if masked >= 0.0 {
        return masked;
    }
    let own_level = sciara_level_at(sun, local);
    return sciara_filtered(sun, local, normal, 0.0, own_level, sciara_first_spot(sun, local, own_level)).visibility;
}
