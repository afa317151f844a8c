// What the CPU decides about each level, and how pages are ranked when the pool is too small.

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
    // Texels that are wanted whatever the depth buffer holds: the low corner, then the high one.
    volume: vec4f,
}

struct Plan {
    // The depth of a local position, measured from the local origin.
    forward: vec3f,
    levels: array<LevelPlan, SCIARA_MAX_LEVELS>,
}

// A page's priority orders it first by how many levels it is above the finest that wants it, then
// by its level. So a page is never kept without the coarser ones behind it. 0 is not wanted.
const PRIORITIES = SCIARA_LEVELS_PER_SUN * SCIARA_LEVELS_PER_SUN;

fn priority_of(levels_above: i32, level: i32) -> u32 {
    return min(u32(levels_above) * SCIARA_LEVELS_PER_SUN + u32(level) % SCIARA_LEVELS_PER_SUN + 1u, PRIORITIES - 1u);
}
