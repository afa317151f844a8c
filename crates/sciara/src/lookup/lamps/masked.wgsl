// The soft filter on the atlas: from the lamps' mask where that has the point, else from the atlas.

@group(SCIARA_GROUP) @binding(SCIARA_LAMP_BINDING + 3u) var sciara_lamp_mask: texture_2d_array<u32>;

// What the mask holds for a point, or a negative number.
fn sciara_from_lamp_mask(index: u32, local: vec3f, normal: vec3f, frag_coord: vec2f) -> f32 {
    let frag = vec2i(floor(frag_coord));
    // It holds only the side that is seen.
    let is_seen = dot(normal, select(sciara_frame.forward, local, sciara_frame.perspective != 0u)) < 0.0;
    let has_mask = textureDimensions(sciara_lamp_mask).y > 1u;
    for (var other = select(4, 0, has_mask && is_seen && sciara_is_on_ray(local, frag)); other < 4; other++) {
        let beside = sciara_beside(local, normal, frag, other);
        let words = textureLoad(sciara_lamp_mask, beside.pixel, 0, 0);
        if all(beside.pixel < sciara_frame.size) && sciara_has_lamp_key(words, beside.depth) {
            let list = sciara_list_at(beside.pixel, words.x & 1u);
            return sciara_listed_visibility(index, beside.depth, words, textureLoad(sciara_lamp_mask, list, 0, 0), textureLoad(sciara_lamp_mask, list + vec2u(1u, 0u), 0, 0));
        }
    }
    return -1.0;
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
    return sciara_filter_atlas(seen);
}
