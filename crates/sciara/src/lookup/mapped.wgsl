// What the maps let through of a light that reaches a point.
fn sciara_mapped(light: u32, local: vec3f, normal: vec3f, frag_coord: vec2f) -> f32 {
    if light >= SCIARA_MAX_SUNS {
        return sciara_lamp_unblocked_for_lamps(light - SCIARA_MAX_SUNS, local, normal, frag_coord);
    }
    return sciara_unblocked(light, sciara_frame.suns[light], local, normal, frag_coord);
}
