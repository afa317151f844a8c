// Virtual pages, for `overlay.wgsl`.

@group(0) @binding(4) var<storage> stale: array<StalePage>;
@group(0) @binding(5) var<storage> slots: array<Slot>;
const OWN_BINDINGS = 6u;

fn place_of(local: vec3f) -> Place {
    let sun = sciara_frame.suns[overlay.light];
    let spot = sciara_finest_spot(sun, local, sciara_level_at(sun, local));
    // By its texels' size, so that a level keeps its colour.
    let number = select(-1, spot.level - sun.first_level + sun.first_exponent + 64, spot.room >= 0.0);
    return Place(number, spot.at.xy, length(spot.axes[0]), tiles_meet(stale[LAYERS * spot.slot + MOVING].tiles, tile_under(vec2i(spot.at.xy))));
}

// The pool's slots, in a square. `at` is from the viewport's bottom left corner.
fn inset(at: vec2f, size: vec2f) -> vec4f {
    let side = ceil(sqrt(f32(sciara_frame.slot_count)));
    let cell = at * side / (0.6 * min(size.x, size.y));
    if any(cell >= vec2f(side)) {
        return vec4f(0.0);
    }
    let index = u32(cell.y) * u32(side) + u32(cell.x);
    let held = slots[min(index, sciara_frame.slot_count - 1u)];
    let is_shown = index < sciara_frame.slot_count && is_live(held) && u32(entry_level(held.entry)) / SCIARA_LEVELS_PER_SUN == overlay.light;
    let heights = sciara_quad(index + 1u, vec2i(fract(cell) * f32(SCIARA_PAGE_TEXELS)));
    return relief(select(0.0, 1.0, is_shown && heights.x > 0.0), heights.zy - heights.x);
}

fn box_count() -> u32 {
    return 1u;
}

fn box_of(index: u32) -> Outline {
    let size = overlay.casters_high - overlay.casters_low;
    return Outline(overlay.casters_low, mat3x3f(size.x, 0.0, 0.0, 0.0, size.y, 0.0, 0.0, 0.0, size.z));
}
