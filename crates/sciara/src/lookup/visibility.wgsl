// The share of a light's red, green and blue that reaches a point, each from 0 to 1.
//
//   light             `LightId::index`. A light that does not exist casts no shadow.
//   position          in the world, or measured from `Camera::shading_origin`
//   geometric_normal  of the triangle itself, on the side being shaded, of any length. Zero for
//                     a point in mid-air.
//   frag_coord        the pixel being shaded, `@builtin(position).xy`. It adds speed, and turns
//                     the taps of filters that differ from pixel to pixel.
//
// It uses no derivatives, so it is legal in compute shaders and in non-uniform control flow.
fn sciara_transmittance(light: u32, position: vec3f, geometric_normal: vec3f, frag_coord: vec2f) -> vec3f {
    let local = position + sciara_frame.local_from_shading;
    let emitter = sciara_emitter(light, local, 0.0);
    var passed = vec3f(0.0);
    if emitter.strength > 0.0 && sciara_faces(emitter.towards, geometric_normal) {
        passed = sciara_passed(light, local, geometric_normal, frag_coord);
    }
    return 1.0 - emitter.strength * (1.0 - passed);
}

// The mean of the three, which differ only behind translucent casters.
fn sciara_visibility(light: u32, position: vec3f, geometric_normal: vec3f, frag_coord: vec2f) -> f32 {
    let passed = sciara_transmittance(light, position, geometric_normal, frag_coord);
    return passed.g + ((passed.r - passed.g) + (passed.b - passed.g)) / 3.0;
}
