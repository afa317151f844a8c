// The visibility in a pixel of the suns' mask, or a negative number. `mask/word.wgsl` packs it.
fn sciara_screen_visibility(mask: texture_2d_array<u32>, sun: u32, pixel: vec2u) -> f32 {
    let is_inside = sun < textureNumLayers(mask) && all(pixel < textureDimensions(mask));
    let steps = select(0u, textureLoad(mask, pixel, sun, 0).x & 1023u, is_inside);
    return (f32(steps) - 1.0) / 1022.0;
}
