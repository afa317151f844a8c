// The share of a light that reaches a point, from 0 to 1.
//
//   light             `LightId::index`. A light that does not exist casts no shadow.
//   position          in the world, or measured from `Camera::shading_origin`
//   geometric_normal  of the triangle itself, on the side being shaded, of any length. Zero for
//                     a point in mid-air.
//   frag_coord        the pixel being shaded, `@builtin(position).xy`. It adds speed, and turns
//                     the taps of filters that differ from pixel to pixel.
//
// It uses no derivatives, so it is legal in compute shaders and in non-uniform control flow.
fn sciara_visibility(light: u32, position: vec3f, geometric_normal: vec3f, frag_coord: vec2f) -> f32 {
    let local = position + sciara_frame.local_from_shading;
    if light >= SCIARA_MAX_SUNS {
        return sciara_lamp_visibility(light - SCIARA_MAX_SUNS, local, geometric_normal, frag_coord);
    }
    let sun = sciara_frame.suns[light];
    if sun.end_level == 0 {
        return 1.0;
    }
    var unblocked = 0.0;
    if sciara_faces(sun.towards, geometric_normal) {
        unblocked = sciara_unblocked(light, sun, local, geometric_normal, frag_coord);
    }
    return 1.0 - sun.strength * (1.0 - unblocked);
}
