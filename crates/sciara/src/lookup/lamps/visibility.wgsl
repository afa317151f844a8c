fn sciara_lamp_visibility(index: u32, local: vec3f, normal: vec3f, frag_coord: vec2f) -> f32 {
    if index >= arrayLength(&sciara_lamps) || sciara_lamps[index].face_count == 0u {
        return 1.0;
    }
    let from_lamp = sciara_from_lamp(index, local);
    let distance = length(from_lamp);
    let is_in_cone = dot(from_lamp, sciara_lamps[index].forward) > sciara_lamps[index].least_cosine * distance;
    if distance > sciara_lamps[index].range || !is_in_cone {
        return 1.0;
    }
    var unblocked = 0.0;
    if sciara_faces(-from_lamp / distance, normal) {
        unblocked = sciara_lamp_unblocked_for_lamps(index, local, normal, frag_coord);
    }
    return 1.0 - sciara_lamps[index].strength * (1.0 - unblocked);
}
