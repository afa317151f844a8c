// Soft shadows from the sun's size, with no noise.
//
// As in PCSS (Fernando 2005), a blocker's penumbra is as wide as its gap times the sun's spread.
// Unlike PCSS, no depths are averaged and no taps are random. The filter moves to the level where
// the widest penumbra is a few texels, reads every texel under it, and sorts the blockers into
// four layers by gap. Each layer is filtered with its own disc, and the layers multiply.

// The widest disc, in texels. With its half texel of ramp it stays within one tile's reach.
const SCIARA_WIDEST = 6.0;
// The narrowest: on the receiver's own level, and on a coarser one, which leaves the rest to finer ones.
const SCIARA_NARROWEST = 0.22;
const SCIARA_NARROWEST_COARSE = 1.25;
// How far above the receiver's plane a blocker must be, in texels: flat, and for each unit of slope.
const SCIARA_BIAS = vec2f(0.75, 0.25);

struct SciaraReceiver {
    // In light space.
    position: vec3f,
    // The rise of its plane for each step in x and y.
    slope: vec2f,
    spread: f32,
}

struct SciaraLayers {
    // The light that gets past the three far layers together, and past the nearest.
    far: f32,
    near: f32,
    // The widest penumbra in the nearest layer.
    near_radius: f32,
}

// Filters the texels around `at`. `radii` are the four layers' discs. A blocker between two is shared
// between them, and one that is past `handled`, a ramp, was dealt with on a coarser level.
fn sciara_layers(level: i32, at: vec3f, receiver: SciaraReceiver, radii: vec4f, handled: vec2f, guess: f32) -> SciaraLayers {
    let ramp_start = vec4f(radii.xyz, handled.x);
    let ramp_scale = 1.0 / max(vec4f(radii.yzw, handled.y) - ramp_start, vec4f(1e-3));
    let plane = at.z + SCIARA_BIAS.x + SCIARA_BIAS.y * length(receiver.slope);
    let first = vec2i(ceil(at.xy - radii.w - 1.0)) & vec2i(-2);
    let last = vec2i(floor(at.xy + radii.w));

    // For each layer, the weight of texels: in all; not hidden by a further layer; and open as well.
    var total = vec4f(0.0);
    var known = vec4f(0.0);
    var open = vec4f(0.0);
    var wide_known = vec4f(0.0);
    var wide_open = 0.0;
    var near_radius = vec4f(0.0);
    for (var texel = first; texel.x <= last.x;) {
        let heights = sciara_quad(sciara_slot(level, texel), texel);
        let dx = f32(texel.x) - at.x + vec4f(0.5, 0.5, 1.5, 1.5);
        let dy = f32(texel.y) - at.y + vec4f(0.5, 1.5, 0.5, 1.5);
        let inside = 0.5 - sqrt(dx * dx + dy * dy);
        let disc = mat4x4f(saturate(radii.x + inside), saturate(radii.y + inside), saturate(radii.z + inside), saturate(radii.w + inside));

        let blocks = heights > max(plane + receiver.slope.x * dx + receiver.slope.y * dy, vec4f(0.0));
        let radius = select(vec4f(0.0), (heights - at.z) * receiver.spread, blocks);
        let clear = select(vec4f(1.0), vec4f(0.0), blocks);
        let nearer = mat4x4f(
            saturate(1.0 - (radius - ramp_start.x) * ramp_scale.x),
            saturate(1.0 - (radius - ramp_start.y) * ramp_scale.y),
            saturate(1.0 - (radius - ramp_start.z) * ramp_scale.z),
            saturate(1.0 - (radius - ramp_start.w) * ramp_scale.w),
        );
        total += vec4f(1.0) * disc;
        known += vec4f(dot(disc[0], nearer[0]), dot(disc[1], nearer[1]), dot(disc[2], nearer[2]), dot(disc[3], nearer[3]));
        open += vec4f(dot(disc[0], clear), dot(disc[1], nearer[0]), dot(disc[2], nearer[1]), dot(disc[3], nearer[2]));
        wide_known += disc[3] * nearer;
        wide_open += dot(disc[3], clear);
        near_radius = max(near_radius, select(vec4f(0.0), radius, disc[0] * nearer[0] > vec4f(0.0)));

        texel = select(vec2i(texel.x, texel.y + 2), vec2i(texel.x + 2, first.y), texel.y + 2 > last.y);
    }

    // The map holds only the highest blocker. Where that hides most of a layer's disc, the widest
    // disc says what is likely beneath.
    let wide = select(vec4f(guess, 1.0, 1.0, 1.0), vec4f(wide_open, wide_known.xyz) / wide_known, wide_known > vec4f(1e-4));
    let sure = saturate(4.0 * known / max(total, vec4f(1e-6)));
    let passes = mix(wide, open / max(known, vec4f(1e-6)), sure);
    let widest_near = max(max(near_radius.x, near_radius.y), max(near_radius.z, near_radius.w));
    return SciaraLayers(passes.y * passes.z * passes.w, passes.x, min(widest_near, radii.x));
}

// How many levels up, or down if negative, a disc of `radius` texels is as wide as it may be.
fn sciara_levels_to_fit(radius: f32) -> i32 {
    return sciara_exponent_above(max(radius, 0.0) / SCIARA_WIDEST);
}

// A receiver as one level sees it.
struct SciaraSpot {
    level: i32,
    at: vec3f,
    // The lowest and highest heights around it. The lowest is negative if the level has no page there.
    bounds: vec2f,
}

fn sciara_spot(level: i32, receiver: SciaraReceiver) -> SciaraSpot {
    var at = sciara_in_level(sciara_level_from_light(level), receiver.position);
    // A hard light reads one texel, so the receiver slides along its plane to that texel's centre.
    let slide = select(vec2f(0.0), 0.5 - fract(at.xy), receiver.spread == 0.0);
    at += vec3f(slide, dot(slide, receiver.slope));
    return SciaraSpot(level, at, sciara_bounds(level, at.xy));
}

// The finest resident level, from `start` down, on which the widest penumbra fits the filter.
// `widest` bounds that, in texels of `start`, unless it is negative and must be found on the way.
fn sciara_descend(start: SciaraSpot, receiver: SciaraReceiver, own_level: i32, finest: i32, widest: f32) -> SciaraSpot {
    var spot = start;
    var lowest = finest;
    loop {
        let found = (spot.bounds.y - spot.at.z) * receiver.spread;
        let radius = select(widest * f32(1u << u32(start.level - spot.level)), found, widest < 0.0);
        // Straight to the receiver's own level, which is most likely resident, then step by step.
        let next = max(spot.level + sciara_levels_to_fit(radius), max(min(own_level, spot.level - 1), lowest));
        if next >= spot.level {
            break;
        }
        let finer = sciara_spot(next, receiver);
        if finer.bounds.x < 0.0 {
            lowest = next + 1;
        } else {
            spot = finer;
        }
    }
    return spot;
}

// `own_level` is the one whose texels match the receiver's pixel.
fn sciara_soft_visibility(sun: SciaraSun, receiver: SciaraReceiver, own_level: i32) -> f32 {
    // Start from the widest penumbra that any caster could have. The highest blocker within that
    // gives a narrower bound, on a finer level, until the two agree.
    let gap = min(sun.top - receiver.position.z, sun.longest_gap);
    var level = max(sciara_level_above(sun, gap * sun.spread / SCIARA_WIDEST), own_level);
    var finest = max(own_level - SCIARA_FINER_LEVELS, sun.first_level);
    var spot: SciaraSpot;
    loop {
        spot = sciara_spot(level, receiver);
        level++;
        continuing {
            break if spot.bounds.x >= 0.0 || level == sun.end_level;
        }
    }
    if spot.bounds.x < 0.0 {
        return 1.0;
    }

    var visibility = 1.0;
    var handled = vec2f(1e30, 2e30);
    var guess = 1.0;
    var widest = -1.0;
    loop {
        let above = spot.level;
        spot = sciara_descend(spot, receiver, own_level, finest, widest);
        let scale = f32(1u << u32(above - spot.level));
        if widest >= 0.0 && above == spot.level {
            break;
        }
        let radius = min(select(widest * scale, (spot.bounds.y - spot.at.z) * sun.spread, widest < 0.0), SCIARA_WIDEST);
        let rise = SCIARA_BIAS.x + length(receiver.slope) * (max(radius, SCIARA_NARROWEST) + 1.0);
        if widest < 0.0 && spot.bounds.x > max(spot.at.z + rise, 0.0) {
            return 0.0;
        }
        // A disc this small could have used a finer level, so there is none.
        let last = spot.level <= own_level || radius < 0.5 * SCIARA_WIDEST;
        let narrowest = select(SCIARA_NARROWEST_COARSE, SCIARA_NARROWEST, last);
        let radii = narrowest + max(radius - narrowest, 0.0) * vec4f(0.0, 0.25, 0.58, 1.0);
        let layers = sciara_layers(spot.level, spot.at, receiver, radii, select(handled * scale, handled, widest < 0.0), guess);
        visibility *= layers.far;
        guess = layers.near;
        if last || visibility == 0.0 {
            break;
        }
        handled = radii.xy;
        widest = layers.near_radius;
    }
    return saturate(visibility * guess);
}
