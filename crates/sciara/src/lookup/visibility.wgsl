@group(SCIARA_GROUP) @binding(SCIARA_BINDING + 4u) var sciara_mask: texture_2d_array<u32>;

fn sciara_mask_at(light: u32, frag: vec2i) -> u32 {
    let pixel = vec2u(frag) - sciara_frame.corner;
    let size = textureDimensions(sciara_mask);
    return select(SCIARA_MASK_UNKNOWN, textureLoad(sciara_mask, min(pixel, size - 1u), light, 0).x, all(pixel < size));
}

// Where the plane through a point meets the ray that is `pixels` from the point's own.
fn sciara_along_plane(local: vec3f, normal: vec3f, pixels: vec2f) -> vec3f {
    let perspective = sciara_frame.texel_per_distance > 0.0;
    let beside = local + sciara_frame.pixel_steps * pixels * select(1.0, dot(sciara_frame.forward, local), perspective);
    let ray = select(sciara_frame.forward, beside, perspective);
    return beside + ray * (dot(normal, local - beside) / dot(normal, ray));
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
    var masked = sciara_masked(sciara_mask_at(light, frag), local);
    for (var other = 1; other < 4 && masked < 0.0 && any(normal != vec3f(0.0)); other++) {
        let beside = frag ^ vec2i(other & 1, other >> 1u);
        masked = sciara_masked(sciara_mask_at(light, beside), sciara_along_plane(local, normal, vec2f(beside - frag)));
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
    let own_level = sciara_level_above(sun, sciara_texel_wanted(sciara_frame.texel_from_local, sciara_frame.texel_per_distance, local));
    return sciara_filtered(sun, local, geometric_normal, 0.0, own_level, sciara_first_spot(sun, local, own_level));
}
