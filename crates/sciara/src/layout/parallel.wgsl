// The suns' levels, as the cache, the culler and the rasteriser see them. `perspective.wgsl` is the
// same for lamps. A *group* is a light, and its levels are numbered from 32 times its own number.

@group(0) @binding(1) var<uniform> levels: array<SciaraLevel, SCIARA_MAX_LEVELS>;

// Whether there may be too many groups for each to have room in the culler's lists.
const MANY_GROUPS = false;

fn group_count() -> u32 {
    return SCIARA_MAX_SUNS;
}

// A bit for each of a group's levels.
fn levels_of(group: u32) -> u32 {
    let count = u32(frame.suns[group].end_level - frame.suns[group].first_level);
    return select(0xffffffffu >> (32u - count), 0u, count == 0u);
}

fn caster_mask_of(group: u32) -> u32 {
    return frame.caster_masks[group];
}

// The world position that a group's boxes and triangles are measured from.
fn origin_of(group: u32) -> Origin {
    return Origin(frame.cell, frame.fraction);
}

// The window of pages that a level is drawn on, and its texels there.
fn window_of(level: i32) -> i32 {
    return level;
}

fn texels_of_level(level: i32) -> Rect {
    return WINDOW;
}

fn is_in_range(group: u32, turned: TurnedBox) -> bool {
    return true;
}

// The texels of `limit` that a box may draw on. One that holds no texel's centre draws nothing, and
// neither does one below the floor.
fn texels_under_box(level: i32, turned: TurnedBox, limit: Rect) -> Rect {
    let box = box_in_level(levels[level].level_from_local, turned);
    let above_floor = box.centre.z + box.half.z > 0.0;
    return texels_between(box.centre.xy - box.half.xy, select(vec2f(-1.0), box.centre.xy + box.half.xy, above_floor), limit);
}

// The most texels that a unit of length within a box can span.
fn texels_per_unit_in(level: i32, turned: TurnedBox) -> f32 {
    return sciara_texels_per_unit(levels[level].level_from_local);
}
