// For a host that has no lamps.
fn sciara_lamp_emitter(index: u32, local: vec3f, slack: f32) -> SciaraEmitter {
    return SciaraEmitter();
}

fn sciara_lamp_unblocked_for_lamps(index: u32, local: vec3f, normal: vec3f, frag_coord: vec2f) -> f32 {
    return 1.0;
}

fn sciara_lamp_at_pixel_for_lamps(index: u32, pixel: vec2u) -> vec2f {
    return vec2f(0.0);
}
