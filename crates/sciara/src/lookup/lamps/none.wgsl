// For a host that has no lamps.
fn sciara_lamp_emitter(index: u32, local: vec3f, slack: f32) -> SciaraEmitter {
    return SciaraEmitter();
}

fn sciara_lamp_unblocked_for_lamps(index: u32, local: vec3f, normal: vec3f, frag_coord: vec2f) -> f32 {
    return 1.0;
}

fn sciara_lamp_at_pixel_for_lamps(index: u32, pixel: vec2u) -> f32 {
    return 1.0;
}

fn sciara_lamp_strength(index: u32) -> f32 {
    return 0.0;
}
