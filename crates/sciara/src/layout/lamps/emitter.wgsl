// The lamps' records, as a view reads them.

@group(SCIARA_GROUP) @binding(SCIARA_LAMP_BINDING) var<storage> sciara_lamps: array<SciaraLamp>;

fn sciara_from_lamp(index: u32, local: vec3f) -> vec3f {
    return local - (vec3f(sciara_lamps[index].cell - sciara_frame.cell) + (sciara_lamps[index].fraction - sciara_frame.fraction));
}

fn sciara_lamp_strength(index: u32) -> f32 {
    return select(0.0, sciara_lamps[index % SCIARA_MAX_LAMPS].strength, index < SCIARA_MAX_LAMPS);
}

// It has no branch, so that its loads wait together.
fn sciara_lamp_emitter(number: u32, local: vec3f, slack: f32) -> SciaraEmitter {
    let index = number % SCIARA_MAX_LAMPS;
    let from_lamp = sciara_from_lamp(index, local);
    let distance = max(length(from_lamp), 1e-30);
    let forward = sciara_lamps[index].forward;
    let is_in_cone = dot(from_lamp, forward) + slack > sciara_lamps[index].least_cosine * distance;
    let is_reached = (distance < sciara_lamps[index].range + slack) & is_in_cone;

    let spread = sciara_lamps[index].radius / distance;
    let aspect = sciara_lamps[index].aspect;
    let right = sciara_lamps[index].right;
    // A rectangle has the area of its disc.
    let half_side = select(0.0, 0.886226925 * spread, aspect > 0.0);
    let half_edges = mat2x3f(right * (half_side * aspect), cross(forward, right) * (half_side / max(aspect, 1e-30)));
    return SciaraEmitter(-from_lamp / distance, distance, spread, half_edges, select(0.0, sciara_lamp_strength(number), is_reached), sciara_lamps[index].caster_mask, sciara_lamps[index].clearance);
}
