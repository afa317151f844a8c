@group(SCIARA_GROUP) @binding(SCIARA_BINDING + 2u) var sciara_texture: texture_depth_2d_array;
@group(SCIARA_GROUP) @binding(SCIARA_BINDING + 3u) var sciara_sampler: sampler_comparison;

fn sciara_tap(site: SciaraSite, offset: vec2f) -> f32 {
    // Its four texels share one reference, so that must clear the plane at the highest of them.
    let plane = site.at.z + max(dot(site.slope, offset) + abs(site.slope.x) + abs(site.slope.y), site.cone * length(offset));
    let uv = (site.at.xy + offset) / vec2f(textureDimensions(sciara_texture));
    return textureSampleCompareLevel(sciara_texture, sciara_sampler, uv, site.map, max(plane, 0.0) / site.scale * SCIARA_STORED_PER_TEXEL);
}
