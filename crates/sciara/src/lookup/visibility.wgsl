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

// The share of a light that reaches a point, from 0 to 1.
//
//   light             `LightId::index`. A light that does not exist casts no shadow.
//   position          in the world, or measured from `Camera::shading_origin`
//   geometric_normal  of the triangle itself, on the side being shaded, of any length. Zero for
//                     a point in mid-air.
//   frag_coord        the pixel being shaded, `@builtin(position).xy`. It only adds speed.
//
// It uses no derivatives, so it is legal in compute shaders and in non-uniform control flow.
fn sciara_visibility(light: u32, position: vec3f, geometric_normal: vec3f, frag_coord: vec2f) -> f32 {
    let sun = sciara_frame.suns[min(light, SCIARA_MAX_SUNS - 1u)];
    if light >= SCIARA_MAX_SUNS || sun.end_level == 0 {
        return 1.0;
    }
    if !sciara_faces(sun, geometric_normal) {
        return 0.0;
    }
    let local = position + sciara_frame.local_from_shading;
    let masked = sciara_from_mask(light, local, geometric_normal, frag_coord);
    if masked >= 0.0 {
        return masked;
    }
    let own_level = sciara_own_level(sun, sciara_texel_wanted(sciara_frame.texel_from_local, sciara_frame.texel_per_distance, local));
    return sciara_filtered(sun, local, geometric_normal, 0.0, own_level, sciara_first_spot(sun, local, own_level));
}
