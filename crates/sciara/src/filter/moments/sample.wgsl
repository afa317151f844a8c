@group(SCIARA_GROUP) @binding(SCIARA_BINDING + 2u) var sciara_texture: texture_2d_array<f32>;
@group(SCIARA_GROUP) @binding(SCIARA_BINDING + 3u) var sciara_sampler: sampler;

fn sciara_moments(map: i32, at: vec2f, mip: f32) -> vec4f {
    return textureSampleLevel(sciara_texture, sciara_sampler, at / vec2f(textureDimensions(sciara_texture)), map, mip);
}
