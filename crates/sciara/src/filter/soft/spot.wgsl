// Finds a point on virtual pages, for `search.wgsl`.

// How steeply above a point a blocker must be. The mask deals with corners here.
const SCIARA_CONE = 0.0;

fn sciara_spot(level: i32, local: vec3f) -> SciaraSpot {
    let rows = sciara_level_from_local(level);
    let at = sciara_in_level(rows, local);
    let slot = select(0u, sciara_slot(level, vec2i(at.xy)), sciara_in_window(at.xy));
    let summary = sciara_summary(slot, vec2i(at.xy));
    let from_middle = abs(fract(at.xy / f32(SCIARA_PAGE_TEXELS)) - 0.5) * f32(SCIARA_PAGE_TEXELS);
    let within_page = f32(SCIARA_PAGE_TEXELS / 2) - max(from_middle.x, from_middle.y);
    let room = select(select(min(within_page, SCIARA_WIDEST), SCIARA_WIDEST, summary.x >= 0.0), -1.0, slot == 0u);
    return SciaraSpot(level, at, sciara_axes(rows), slot, vec2f(summary.x, abs(summary.y)), summary.y >= 0.0, room);
}

// A start for a search that has not yet looked at `level`.
fn sciara_unvisited(level: i32) -> SciaraSpot {
    var spot: SciaraSpot;
    spot.level = level;
    spot.room = -1.0;
    return spot;
}

// The start on which the widest penumbra that any caster could have fits the filter.
fn sciara_first_spot(sun: SciaraSun, local: vec3f, own_level: i32) -> SciaraSpot {
    return sciara_unvisited(max(sciara_widest_level(sun, local), own_level));
}

// The finest resident level on which the widest disc fits around a point.
fn sciara_finest_spot(sun: SciaraSun, local: vec3f, own_level: i32) -> SciaraSpot {
    return sciara_search(sun, local, own_level, sciara_unvisited(own_level), 0.0, SCIARA_WIDEST);
}

// The level that matches the pixel at a point.
fn sciara_level_at(sun: SciaraSun, local: vec3f) -> i32 {
    return sciara_own_level(sun, sciara_texel_wanted(sciara_frame.texel_from_local, sciara_frame.texel_per_distance, local));
}
