// For a host that has no lamps.
fn sciara_lamp_emitter(index: u32, local: vec3f, slack: f32) -> SciaraEmitter {
    return SciaraEmitter();
}

fn sciara_lamp_unblocked_for_lamps(index: u32, local: vec3f, normal: vec3f, frag_coord: vec2f) -> f32 {
    return 1.0;
}
