// A shadow ray, and what a triangle on its line does to it.
//
// A ray starts on the surface itself, with no offset to tune. A triangle whose plane is within
// rounding of that point stops it only if the light and the side being shaded are on opposite sides.

struct Ray {
    // In local space, with a unit direction.
    origin: vec3f,
    direction: vec3f,
    length: f32,
    // Points to the side of the surface that is being shaded. Zero in mid-air.
    side: vec3f,
    // How far the origin may be off that surface.
    slack: f32,
    light: u32,
}

// What has happened to a ray.
struct Passage {
    passed: vec3f,
    // How far along it the nearest known blocker is.
    nearest: f32,
    // Whether it went through the surface that it starts on.
    is_self_shadowed: bool,
    steps: u32,
}

const NO_BLOCKER = 1e30f;
const OPEN = Passage(vec3f(1.0), NO_BLOCKER, false, 0u);

// Where a ray's line meets a triangle.
struct Crossing {
    vertices: vec3u,
    weights: vec3f,
    along: f32,
    // The triangle's unit normal times the ray's direction, and a number with the sign of that
    // normal times the ray's side.
    facing: f32,
    seen: f32,
    // How far the triangle may be off.
    rounding: f32,
}

// What the store needs to know of the light that is its `group`.

fn origin_of(group: u32) -> Origin {
    return Origin(sciara_frame.cell, sciara_frame.fraction);
}

fn light_of(group: u32) -> vec4f {
    let emitter = sciara_emitter(group, vec3f(0.0), 0.0);
    return select(vec4f(emitter.towards, 0.0), vec4f(emitter.towards * emitter.distance, 1.0), group >= SCIARA_MAX_SUNS);
}

fn caster_mask_of(group: u32) -> u32 {
    return sciara_emitter(group, vec3f(0.0), 0.0).caster_mask;
}

fn pixel_width_at(local: vec3f) -> f32 {
    return length(sciara_frame.pixel_steps[0]) * select(1.0, abs(dot(sciara_frame.forward, local)), sciara_frame.perspective != 0u);
}

// For a point that a rasteriser found, which snaps vertices to 1/256 of a pixel.
fn slack_at(local: vec3f) -> f32 {
    return pixel_width_at(local) / 256.0 + ROUNDING * length(local);
}

fn pass_through(ray: Ray, caster: Caster, crossing: Crossing, before: Passage) -> Passage {
    let is_own = abs(crossing.along * crossing.facing) <= ray.slack + crossing.rounding;
    let is_after_start = select(crossing.along > 0.0, crossing.facing * crossing.seen < 0.0, is_own);
    let is_before_end = (ray.length - crossing.along) * abs(crossing.facing) > crossing.rounding;
    let casts = casting_side_of(caster, sciara_frame.casting_side) * crossing.facing >= 0.0;
    if !(is_after_start && is_before_end && casts && is_uncarved(caster, ray.light, crossing.vertices, crossing.weights)) {
        return before;
    }
    var passed: vec3f;
    if SCIARA_TINTS && has_flag(caster, TRANSLUCENT) {
        passed = passed_by(caster, crossing.vertices, crossing.weights);
    } else {
        passed = vec3f(f32(!is_uncut(caster, crossing.vertices, crossing.weights)));
    }
    let dims = any(passed < vec3f(1.0));
    let nearest = min(before.nearest, select(NO_BLOCKER, crossing.along, (dims || has_flag(caster, TRANSLUCENT)) && !is_own));
    return Passage(before.passed * passed, nearest, before.is_self_shadowed || (dims && is_own), before.steps);
}

fn is_blocked(passage: Passage) -> bool {
    return max(passage.passed.r, max(passage.passed.g, passage.passed.b)) < 1.0 / 1024.0;
}
