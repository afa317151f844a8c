// What `sciara_visibility` gives the surface that the depth buffer holds at a pixel, if that faces the
// light and is within its reach. It is far cheaper, since it only reads a mask. On the background it
// may be anything, and it is negative wherever there is no answer: call `sciara_visibility` then.
fn sciara_pixel_visibility(light: u32, frag_coord: vec2f) -> f32 {
    let pixel = vec2u(frag_coord) - sciara_frame.corner;
    let passed = sciara_passed_at_pixel(light, pixel);
    var strength: f32;
    if light < SCIARA_MAX_SUNS {
        strength = sciara_frame.suns[light].strength;
    } else {
        strength = sciara_lamp_strength(light - SCIARA_MAX_SUNS);
    }
    return select(-1.0, 1.0 - strength * (1.0 - passed), passed >= 0.0 && all(pixel < sciara_frame.size));
}
