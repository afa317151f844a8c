// The soft filter on the atlas: from the lamps' mask where that has the point, else from the atlas.

@group(SCIARA_GROUP) @binding(SCIARA_LAMP_BINDING + 3u) var sciara_lamp_mask: texture_2d_array<u32>;

// Zeros unless the pixel is at that depth.
fn sciara_words_at(at: SciaraBeside) -> vec4u {
    let words = textureLoad(sciara_lamp_mask, at.pixel, 0, 0);
    return select(vec4u(0u), words, all(at.pixel < sciara_frame.size) && sciara_has_key(at.depth, at.slack, words.x >> 1u, SCIARA_LAMP_KEY_BITS));
}

fn sciara_from_list(index: u32, pixel: vec2u, words: vec4u, laps: u32) -> f32 {
    let list = sciara_list_at(pixel, words.x & 1u);
    let listed = sciara_listed_visibility(index, laps, words, textureLoad(sciara_lamp_mask, list, 0, 0), textureLoad(sciara_lamp_mask, list + vec2u(1u, 0u), 0, 0));
    return select(listed, -1.0, all(words == vec4u(0u)));
}

// What the mask holds for a pixel, or a negative number.
fn sciara_lamp_at_pixel(index: u32, pixel: vec2u) -> f32 {
    return sciara_from_list(index, pixel, textureLoad(sciara_lamp_mask, pixel, 0, 0), 0xffffu);
}

// What the mask holds for a point, or a negative number.
fn sciara_from_lamp_mask(index: u32, local: vec3f, normal: vec3f, frag_coord: vec2f) -> f32 {
    let frag = vec2i(floor(frag_coord));
    // It holds only the side that is seen.
    let is_seen = dot(normal, select(sciara_frame.forward, local, sciara_frame.perspective != 0u)) < 0.0;
    let has_mask = textureDimensions(sciara_lamp_mask).y > 1u;
    if !(has_mask && is_seen && sciara_is_on_ray(local, frag)) {
        return -1.0;
    }
    let depth = dot(sciara_frame.forward, local);
    var at = SciaraBeside(vec2u(frag) - sciara_frame.corner, depth, 0u);
    var words = sciara_words_at(at);
    if all(words == vec4u(0u)) {
        let tilt = sciara_tilt(local, normal, depth);
        for (var other = 1; other < 4 && all(words == vec4u(0u)); other++) {
            at = sciara_beside(frag, depth, tilt, other);
            words = sciara_words_at(at);
        }
    }
    return sciara_from_list(index, at.pixel, words, sciara_lap_of(sciara_mask_key(at.depth)));
}

fn sciara_lamp_unblocked(index: u32, local: vec3f, normal: vec3f, frag_coord: vec2f) -> f32 {
    let masked = sciara_from_lamp_mask(index, local, normal, frag_coord);
    if masked >= 0.0 {
        return masked;
    }
    let seen = sciara_seen_by(index, sciara_from_lamp(index, local), normal);
    if seen.room == 0.0 {
        return 1.0;
    }
    return sciara_filter_atlas(seen).visibility;
}
