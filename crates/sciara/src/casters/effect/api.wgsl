// What an effect's WGSL can use.

struct SciaraVertex {
    // In the mesh's space, after any pose.
    position: vec3f,
    // From `MeshData::with_custom`, or zeros.
    custom: vec4f,
    // From `set_effect`, and from `set_effect_values`.
    caster_values: vec4f,
    effect_values: mat4x4f,
    world_from_mesh: mat4x3f,
    // In the mesh's space: a lamp's position with w = 1, or the direction to a sun with w = 0.
    light: vec4f,
}

// Turns a card that lies along x and y about its `pivot`, to face the light. It also moves it
// `behind` further from the light, which leaves its shadow as it is but keeps that off the card
// that the camera sees: give it the card's radius.
fn sciara_face_light(vertex: SciaraVertex, pivot: vec3f, behind: f32) -> vec3f {
    let to_light = vertex.light.xyz - pivot * vertex.light.w;
    let towards = normalize(to_light);
    let level = vec3f(towards.z, 0.0, -towards.x);
    let right = select(normalize(level), vec3f(1.0, 0.0, 0.0), dot(level, level) < 1e-12);
    let offset = (vertex.position - pivot).xy * (1.0 + vertex.light.w * behind / length(to_light));
    return pivot + right * offset.x + cross(towards, right) * offset.y - towards * behind;
}
