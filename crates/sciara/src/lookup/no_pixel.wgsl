// For settings that have no mask with the whole shadow in it.
fn sciara_passed_at_pixel(light: u32, pixel: vec2u) -> f32 {
    return -1.0;
}
