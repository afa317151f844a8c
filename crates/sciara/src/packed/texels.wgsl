// Reads textures that were copied into the packed buffer. A `header` is a texture's first word, its
// width, its height and its layers.

// In scalars of 4 bytes, for texels of `scalars` each. Rows are padded to 256 bytes.
fn sciara_packed_place(header: vec4u, texel: vec2u, layer: u32, scalars: u32) -> u32 {
    let at = min(vec3u(texel, layer), header.yzw - 1u);
    return (at.z * header.z + at.y) * ((header.y * scalars + 63u) & ~63u) + at.x * scalars;
}

fn sciara_packed_r32uint(header: vec4u, texel: vec2u, layer: u32) -> vec4u {
    let place = sciara_packed_place(header, texel, layer, 1u);
    return vec4u(sciara_packed(header.x + place / 4u)[place % 4u], 0u, 0u, 1u);
}

fn sciara_packed_r32float(header: vec4u, texel: vec2u, layer: u32) -> vec4f {
    return vec4f(bitcast<f32>(sciara_packed_r32uint(header, texel, layer).x), 0.0, 0.0, 1.0);
}

fn sciara_packed_pair(header: vec4u, texel: vec2u, layer: u32) -> vec2u {
    let place = sciara_packed_place(header, texel, layer, 2u);
    let word = sciara_packed(header.x + place / 4u);
    return select(word.xy, word.zw, place % 4u == 2u);
}

fn sciara_packed_rg32float(header: vec4u, texel: vec2u, layer: u32) -> vec4f {
    return vec4f(bitcast<vec2f>(sciara_packed_pair(header, texel, layer)), 0.0, 1.0);
}

fn sciara_packed_rgba16uint(header: vec4u, texel: vec2u, layer: u32) -> vec4u {
    return (sciara_packed_pair(header, texel, layer).xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xffffu);
}
