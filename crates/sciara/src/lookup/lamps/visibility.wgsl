fn sciara_lamp_visibility(number: u32, local: vec3f, normal: vec3f, frag_coord: vec2f) -> f32 {
    // Its loads come before any branch, so that they wait together.
    let index = number % SCIARA_MAX_LAMPS;
    let from_lamp = sciara_from_lamp(index, local);
    let distance = length(from_lamp);
    let is_in_cone = dot(from_lamp, sciara_lamps[index].forward) > sciara_lamps[index].least_cosine * distance;
    let is_reached = (index == number) & (distance < sciara_lamps[index].range) & is_in_cone;
    let strength = select(0.0, sciara_lamps[index].strength, is_reached);
    var unblocked = 0.0;
    if is_reached && sciara_faces(-from_lamp / distance, normal) {
        unblocked = sciara_lamp_unblocked_for_lamps(index, local, normal, frag_coord);
    }
    return 1.0 - strength * (1.0 - unblocked);
}

fn sciara_towards_lamp(number: u32, local: vec3f) -> vec3f {
    let from_lamp = sciara_from_lamp(number % SCIARA_MAX_LAMPS, local);
    return -from_lamp / max(length(from_lamp), 1e-30);
}
