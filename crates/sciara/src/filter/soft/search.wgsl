// Finds the level on which a point's penumbra is a few texels wide.
//
// It starts from the widest penumbra that any caster could have. The highest blocker within that
// gives a narrower bound, on a finer level, until the two agree.

// The narrowest disc, in texels, on the receiver's own level.
const SCIARA_NARROWEST = 0.75;

// A point as one level sees it.
struct SciaraSpot {
    level: i32,
    at: vec3f,
    axes: mat3x3f,
    slot: u32,
    // The lowest and highest heights around it, and whether all those texels lie on one plane.
    bounds: vec2f,
    flat: bool,
    // The widest disc whose texels are all resident. Negative if the level has no page there.
    room: f32,
}

// The finest resident level, from `start` down, on which the widest penumbra fits the filter.
// `widest` bounds that, in texels of `start`, unless it is negative and must be found on the way.
// A start with no room first moves towards the top level until it has some, if it ever does.
fn sciara_search(sun: SciaraSun, local: vec3f, own_level: i32, start: SciaraSpot, widest: f32, least_room: f32) -> SciaraSpot {
    var spot = start;
    var lowest = max(own_level - sciara_frame.finer_levels, sun.first_level);
    loop {
        let climbing = spot.room < 0.0;
        let found = (spot.bounds.y - spot.at.z) * sun.spread;
        let radius = max(select(widest * f32(1u << u32(start.level - spot.level)), found, widest < 0.0), 0.0);
        // Straight to the receiver's own level, which is most likely resident, then step by step.
        let finer = max(spot.level + sciara_exponent_above(radius / SCIARA_WIDEST), max(min(own_level, spot.level - 1), lowest));
        if !climbing && finer >= spot.level {
            break;
        }
        let other = sciara_spot(select(finer, spot.level, climbing), local);
        let needed = select(max(radius * f32(1u << u32(spot.level - other.level)), least_room), SCIARA_WIDEST, climbing);
        if other.room >= needed {
            spot = other;
        } else if !climbing {
            lowest = other.level + 1;
        } else if spot.level == sun.top_level {
            break;
        } else {
            spot.level += sign(sun.top_level - spot.level);
        }
    }
    return spot;
}
