// For settings whose masks do not hold the whole shadow.
fn sciara_pixel_visibility(light: u32, frag_coord: vec2f) -> f32 {
    return -1.0;
}
