// What the soft filter's masks hold for a pixel, or a negative number.
fn sciara_passed_at_pixel(light: u32, pixel: vec2u) -> f32 {
    if light >= SCIARA_MAX_SUNS {
        return sciara_lamp_at_pixel_for_lamps(light - SCIARA_MAX_SUNS, pixel);
    }
    let word = textureLoad(sciara_mask, pixel, light, 0).x;
    return select(sciara_mask_visibility(word), 1.0, word == SCIARA_MASK_BACKGROUND);
}
