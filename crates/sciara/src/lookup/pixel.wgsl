// What `sciara_visibility` gives the surface that the depth buffer holds at a pixel, if that faces the
// light and is within its reach. It is far cheaper, since it only reads a mask. On the background it
// may be anything, and it is negative wherever there is no answer: call `sciara_visibility` then.
fn sciara_pixel_visibility(light: u32, frag_coord: vec2f) -> f32 {
    let pixel = vec2u(frag_coord) - sciara_frame.corner;
    var found: vec2f;
    if light < SCIARA_MAX_SUNS {
        found = sciara_sun_at_pixel(light, pixel);
    } else {
        found = sciara_lamp_at_pixel_for_lamps(light - SCIARA_MAX_SUNS, pixel);
    }
    return select(-1.0, 1.0 - found.y * (1.0 - found.x), found.x >= 0.0 && all(pixel < sciara_frame.size));
}
