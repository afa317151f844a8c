@group(SCIARA_GROUP) @binding(SCIARA_BINDING + 2u) var sciara_texture: texture_2d_array<f32>;
@group(SCIARA_GROUP) @binding(SCIARA_BINDING + 3u) var sciara_sampler: sampler;

// The heights at (0, 0), (0, 1), (1, 0) and (1, 1) from a texel.
fn sciara_heights(map: i32, texel: vec2i) -> vec4f {
    let uv = vec2f(texel + 1) / vec2f(textureDimensions(sciara_texture));
    return textureGather(0, sciara_texture, sciara_sampler, uv, map).wxzy * (1.0 / SCIARA_STORED_PER_TEXEL);
}
