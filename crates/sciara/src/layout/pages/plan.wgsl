// What the CPU decides about each level.

struct LevelPlan {
    // As in `SciaraLevel`, but for a window whose corner is `base_page`.
    level_from_local: mat3x4f,
    // The window is centred on `centre + focus_step × depth`, in that space, for the depth in
    // `focus_range` that is nearest to what the camera sees.
    centre: vec3f,
    epoch: u32,
    focus_step: vec3f,
    // The greatest depth whose pixels match this level.
    depth_served: f32,
    base_page: vec2i,
    focus_range: vec2f,
    // Texels that are wanted whatever the depth buffer holds: the low corner, then the high one.
    volume: vec4f,
}

struct Plan {
    levels: array<LevelPlan, SCIARA_MAX_LEVELS>,
}
