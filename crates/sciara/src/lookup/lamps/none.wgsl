// For a host that has no lamps.
fn sciara_lamp_visibility(index: u32, local: vec3f, normal: vec3f, frag_coord: vec2f) -> f32 {
    return 1.0;
}

fn sciara_towards_lamp(index: u32, local: vec3f) -> vec3f {
    return vec3f(0.0);
}
