// For a host whose maps hold every caster.
fn sciara_traced(light: u32, local: vec3f, normal: vec3f, frag_coord: vec2f) -> vec3f {
    return vec3f(1.0);
}
