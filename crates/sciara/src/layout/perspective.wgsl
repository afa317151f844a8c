// The lamps' faces, as `parallel.wgsl` has the suns' levels. They are all drawn on one window, the atlas.

@group(0) @binding(1) var<storage> sciara_lamps: array<SciaraLamp>;

const MANY_GROUPS = true;

fn group_count() -> u32 {
    return frame.lamp_count;
}

fn levels_of(group: u32) -> u32 {
    return (1u << sciara_lamps[group].face_count) - 1u;
}

fn caster_mask_of(group: u32) -> u32 {
    return sciara_lamps[group].caster_mask;
}

fn origin_of(group: u32) -> Origin {
    return Origin(sciara_lamps[group].cell, sciara_lamps[group].fraction);
}

fn face_of(level: i32) -> SciaraFace {
    return sciara_face(group_of(level), u32(level) % SCIARA_LEVELS_PER_SUN);
}

fn window_of(level: i32) -> i32 {
    return 0;
}

fn texels_of_level(level: i32) -> Rect {
    let face = face_of(level);
    return Rect(face.first, face.last);
}

fn distance_to(turned: TurnedBox) -> f32 {
    let half = half_around(turned.arms, turned.rounding);
    return length(max(abs(turned.centre) - half, vec3f(0.0)));
}

fn is_in_range(group: u32, turned: TurnedBox) -> bool {
    return distance_to(turned) <= sciara_lamps[group].range;
}

fn texels_under_box(level: i32, turned: TurnedBox, limit: Rect) -> Rect {
    let face = face_of(level);
    let arms = transpose(face.axes) * turned.arms;
    let half = half_around(arms, turned.rounding);
    let low = turned.centre * face.axes - half;
    let high = low + 2.0 * half;
    if high.z <= 0.0 {
        return NO_TEXELS;
    }
    let nearest = max(low.z, 1e-9 * high.z);
    let least = low.xy / select(vec2f(high.z), vec2f(nearest), low.xy < vec2f(0.0));
    let most = high.xy / select(vec2f(high.z), vec2f(nearest), high.xy > vec2f(0.0));
    return texels_between(face.centre + face.focal * least - 0.125, face.centre + face.focal * most + 0.125, intersection(limit, texels_of_level(level)));
}

fn texels_per_unit_in(level: i32, turned: TurnedBox) -> f32 {
    // In a cube face's corner, texels are up to three times as dense as in its middle.
    return 3.0 * face_of(level).focal / max(distance_to(turned), 1e-20);
}
