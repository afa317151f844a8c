// The refined mask where that has the point, else rays of its own.

@group(SCIARA_GROUP) @binding(SCIARA_REFINED_BINDING) var sciara_refined: texture_2d_array<u32>;

// 0 unless the pixel is at that depth.
fn sciara_header_at(at: SciaraBeside) -> u32 {
    let header = textureLoad(sciara_refined, at.pixel, 0, 0).x;
    return select(0u, header, all(at.pixel < sciara_frame.size) && sciara_has_key(at.depth, at.slack, header >> SCIARA_LIGHT_BITS, SCIARA_MASK_KEY_BITS));
}

// What a pixel with this header holds, or negative numbers.
fn sciara_listed_at(light: u32, pixel: vec2u, header: u32) -> vec3f {
    var entry = textureLoad(sciara_refined, pixel, 1, 0).x;
    for (var layer = 2u; layer < textureNumLayers(sciara_refined) && sciara_light_of(entry) < light; layer++) {
        entry = textureLoad(sciara_refined, pixel, layer, 0).x;
    }
    let listed = select(SCIARA_UNLISTED, sciara_value_of(entry), sciara_light_of(entry) == light);
    return select(vec3f(-1.0), listed, light < (header & SCIARA_NO_LIGHT));
}

// What the mask holds for a point, or negative numbers.
fn sciara_from_refined(light: u32, local: vec3f, normal: vec3f, frag_coord: vec2f) -> vec3f {
    let frag = vec2i(floor(frag_coord));
    // It holds only the side that is seen.
    let is_seen = dot(normal, select(sciara_frame.forward, local, sciara_frame.perspective != 0u)) <= 0.0;
    if !(textureNumLayers(sciara_refined) > 1u && is_seen && sciara_is_on_ray(local, frag)) {
        return vec3f(-1.0);
    }
    let depth = dot(sciara_frame.forward, local);
    var at = SciaraBeside(vec2u(frag) - sciara_frame.corner, depth, 0u);
    var header = sciara_header_at(at);
    if header == 0u && any(normal != vec3f(0.0)) {
        let tilt = sciara_tilt(local, normal, depth);
        // A miss is dear here, and a software rasteriser shades eight pixels at once.
        for (var other = 1; other < 8 && header == 0u; other++) {
            at = sciara_beside(frag, depth, tilt, other);
            header = sciara_header_at(at);
        }
    }
    return sciara_listed_at(light, at.pixel, header);
}

fn sciara_passed(light: u32, local: vec3f, normal: vec3f, frag_coord: vec2f) -> vec3f {
    var refined = sciara_from_refined(light, local, normal, frag_coord);
    let is_known = refined.r >= 0.0;
    if is_known && (SCIARA_RAYS || all(refined == vec3f(0.0))) {
        return refined;
    }
    let mapped = sciara_mapped(light, local, normal, frag_coord);
    if !is_known && mapped > 0.0 {
        refined = sciara_traced(light, local, normal, frag_coord);
    }
    return mapped * abs(refined);
}
