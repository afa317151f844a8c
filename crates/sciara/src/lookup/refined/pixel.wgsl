// What rays found for a pixel, or a negative number. With nothing translucent, it is grey.
fn sciara_passed_at_pixel(light: u32, pixel: vec2u) -> f32 {
    return sciara_listed_at(light, pixel, textureLoad(sciara_refined, pixel, 0, 0).x).g;
}
