// Trilinear filtering, for a format that the device's samplers cannot filter.

@group(SCIARA_GROUP) @binding(SCIARA_BINDING + 2u) var sciara_texture: texture_2d_array<SciaraScalar>;

fn sciara_mip(map: i32, at: vec2f, mip: u32) -> vec4f {
    let size = textureDimensions(sciara_texture).x >> mip;
    let exact = at / f32(1u << mip) - 0.5;
    let low = vec2u(floor(exact) + f32(size)) % size;
    let high = (low + 1u) % size;
    let share = fract(exact);
    let corners = mat4x4f(
        sciara_decode(textureLoad(sciara_texture, low, map, mip)),
        sciara_decode(textureLoad(sciara_texture, vec2u(high.x, low.y), map, mip)),
        sciara_decode(textureLoad(sciara_texture, vec2u(low.x, high.y), map, mip)),
        sciara_decode(textureLoad(sciara_texture, high, map, mip)),
    );
    return corners * (vec2f(1.0 - share.x, share.x).xyxy * vec2f(1.0 - share.y, share.y).xxyy);
}

fn sciara_moments(map: i32, at: vec2f, mip: f32) -> vec4f {
    var moments = vec4f(0.0);
    for (var level = floor(mip); level < mip + 1.0; level += 1.0) {
        moments += (1.0 - abs(level - mip)) * sciara_mip(map, at, u32(level));
    }
    return moments;
}
