// For a host with no refinement.
fn sciara_passed(light: u32, local: vec3f, normal: vec3f, frag_coord: vec2f) -> vec3f {
    return vec3f(sciara_mapped(light, local, normal, frag_coord));
}
