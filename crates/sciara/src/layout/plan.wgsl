// What the CPU decides about each level.

struct LevelPlan {
    // As in `SciaraLevel`, but for a window whose corner is `base_page`.
    level_from_light: vec4f,
    base_page: vec2i,
    epoch: u32,
    // The window is centred on `centre + focus_step × depth`, in texels from `base_page`, for the
    // depth in `focus_range` that is nearest to what the camera sees.
    centre: vec2f,
    focus_step: vec2f,
    focus_range: vec2f,
    // The greatest depth whose pixels match this level.
    depth_served: f32,
    // Texels that are wanted whatever the depth buffer holds: the low corner, then the high one.
    volume: vec4f,
}

struct Plan {
    levels: array<LevelPlan, SCIARA_MAX_LEVELS>,
}
