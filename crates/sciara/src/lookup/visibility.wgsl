@group(SCIARA_GROUP) @binding(SCIARA_BINDING + 4u) var sciara_mask: texture_2d_array<u32>;

fn sciara_mask_at(light: u32, frag_coord: vec2f) -> u32 {
    let pixel = vec2u(vec2i(floor(frag_coord)) - vec2i(sciara_frame.corner));
    let size = textureDimensions(sciara_mask);
    return select(SCIARA_MASK_UNKNOWN, textureLoad(sciara_mask, min(pixel, size - 1u), light, 0).x, all(pixel < size));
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
    let local = position + sciara_frame.local_from_shading;
    let texel = sciara_texel_wanted(sciara_frame.texel_from_local, sciara_frame.texel_per_distance, local);
    let masked = sciara_masked(sciara_mask_at(light, frag_coord), local, frag_coord);
    if light >= SCIARA_MAX_SUNS || sun.end_level == 0 {
        return 1.0;
    }
    if !sciara_faces(sun, geometric_normal) {
        return 0.0;
    }
    if masked >= 0.0 {
        return masked;
    }
    let own_level = sciara_level_above(sun, texel);
    return sciara_filtered(sun, local, geometric_normal, 0.0, own_level, sciara_first_spot(sun, local, own_level));
}
