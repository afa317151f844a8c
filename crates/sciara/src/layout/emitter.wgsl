// A light as one point sees it. `sciara_lamp_emitter` comes with the lamps, or with their absence.

struct SciaraEmitter {
    // The unit vector to its middle, and how far off that is.
    towards: vec3f,
    distance: f32,
    // Its radius over that distance. The same for a rectangle's half edges, or zeros for a disc.
    spread: f32,
    half_edges: mat2x3f,
    // 0 if it does not reach the point, or casts no shadow.
    strength: f32,
    caster_mask: u32,
    // Nothing this near to it casts.
    clearance: f32,
}

const SCIARA_SUN_DISTANCE = 1e15f;

// A lamp reaches a point that is within `slack` of its range and its cone.
fn sciara_emitter(light: u32, local: vec3f, slack: f32) -> SciaraEmitter {
    if light >= SCIARA_MAX_SUNS {
        return sciara_lamp_emitter(light - SCIARA_MAX_SUNS, local, slack);
    }
    let sun = sciara_frame.suns[light];
    return SciaraEmitter(sun.towards, SCIARA_SUN_DISTANCE, sun.spread, mat2x3f(), select(0.0, sun.strength, sun.end_level != 0), sciara_frame.caster_masks[light], 0.0);
}
