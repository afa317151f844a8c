// The soft filter on virtual pages: from the mask where that has the point, else from the pages.

@group(SCIARA_GROUP) @binding(SCIARA_BINDING + 4u) var sciara_mask: texture_2d_array<u32>;

fn sciara_mask_at(light: u32, frag: vec2i) -> u32 {
    let pixel = vec2u(frag) - sciara_frame.corner;
    return select(SCIARA_MASK_UNKNOWN, textureLoad(sciara_mask, pixel, light, 0).x, all(pixel < sciara_frame.size));
}

// What the mask holds for a point, or a negative number.
//
// A GPU shades pixels in fours, and carries a triangle's plane on into those that it does not
// cover. These would all miss the mask and be filtered, so they borrow from one that it does cover.
fn sciara_from_mask(light: u32, local: vec3f, normal: vec3f, frag_coord: vec2f) -> f32 {
    let frag = vec2i(floor(frag_coord));
    if any(abs(sciara_project(local) + vec2f(sciara_frame.corner) - vec2f(frag) - 0.5) > vec2f(0.25)) {
        return -1.0;
    }
    let depth = dot(sciara_frame.forward, local);
    var masked = sciara_masked(sciara_mask_at(light, frag), depth);
    if masked >= 0.0 || all(normal == vec3f(0.0)) {
        return masked;
    }
    let perspective = sciara_frame.perspective != 0u;
    let tilt = normal * sciara_frame.pixel_steps / dot(normal, select(sciara_frame.forward, local / depth, perspective));
    for (var other = 1; other < 4 && masked < 0.0; other++) {
        let beside = frag ^ vec2i(other & 1, other >> 1u);
        let nearer = dot(tilt, vec2f(beside - frag));
        masked = sciara_masked(sciara_mask_at(light, beside), select(depth - nearer, depth / (1.0 + nearer), perspective));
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
