// Soft shadows from the sun's size, with no noise.
//
// As in PCSS (Fernando 2005), a blocker's penumbra is as wide as its gap times the sun's spread.
// Unlike PCSS, no depths are averaged and no taps are random. The filter moves to the level where
// the widest penumbra is a few texels, reads every texel under it, and sorts the blockers into
// four layers by gap. Each layer is filtered with its own disc, and the layers multiply.

// The widest disc, in texels. With its half texel of ramp it stays within one tile's reach.
const SCIARA_WIDEST = 6f;
// The narrowest: on the receiver's own level, and on a coarser one, which leaves the rest to finer ones.
const SCIARA_NARROWEST = 0.75;
const SCIARA_NARROWEST_COARSE = 1.25;
// The most that an edge is sharpened under a soft light. Any more and it would alias.
const SCIARA_SHARPEST = 3.0;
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
    // The lowest and highest heights around it.
    bounds: vec2f,
    // The widest disc whose texels are all resident. Negative if the level has no page there.
    room: f32,
}

fn sciara_spot(level: i32, receiver: SciaraReceiver) -> SciaraSpot {
    let at = sciara_in_level(sciara_level_from_light(level), receiver.position);
    let slot = select(0u, sciara_slot(level, vec2i(at.xy)), sciara_in_window(at.xy));
    let bounds = sciara_bounds(slot, vec2i(at.xy));
    let from_middle = abs(fract(at.xy / f32(SCIARA_PAGE_TEXELS)) - 0.5) * f32(SCIARA_PAGE_TEXELS);
    let within_page = f32(SCIARA_PAGE_TEXELS / 2) - max(from_middle.x, from_middle.y);
    return SciaraSpot(level, at, bounds, select(select(min(within_page, SCIARA_WIDEST), SCIARA_WIDEST, bounds.x >= 0.0), -1.0, slot == 0u));
}

// The finest resident level, from `start` down, on which the widest penumbra fits the filter.
// `widest` bounds that, in texels of `start`, unless it is negative and must be found on the way.
fn sciara_descend(start: SciaraSpot, receiver: SciaraReceiver, own_level: i32, finest: i32, widest: f32, least_room: f32) -> SciaraSpot {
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
        if finer.room < max(radius * f32(1u << u32(spot.level - next)), least_room) {
            lowest = next + 1;
        } else {
            spot = finer;
        }
    }
    return spot;
}

// The first level from `start` up that has a page for the receiver, or else the coarsest.
fn sciara_resident_spot(sun: SciaraSun, start: i32, receiver: SciaraReceiver) -> SciaraSpot {
    var spot: SciaraSpot;
    var level = start;
    loop {
        spot = sciara_spot(level, receiver);
        level++;
        continuing {
            break if spot.room == SCIARA_WIDEST || level >= sun.end_level;
        }
    }
    return spot;
}

// A surface within 0.2° of edge-on to the light counts as facing away. It gets next to no light,
// and no texel can say what lies above it. A zero normal faces every light.
fn sciara_faces(sun: SciaraSun, normal: vec3f) -> bool {
    let turned = sun.light_from_local * normal;
    return 256.0 * turned.z >= abs(turned.x) + abs(turned.y);
}

// Whether something is above the point that is `offset` from `local`. The offset is in texels of
// the finest level there.
fn sciara_is_covered(sun: SciaraSun, local: vec3f, offset: vec3f, texel: f32) -> bool {
    let receiver = SciaraReceiver(sun.light_from_local * local, vec2f(0.0), 0.0);
    let own_level = sciara_level_above(sun, texel);
    let finest = max(own_level - SCIARA_FINER_LEVELS, sun.first_level);
    var spot = sciara_descend(sciara_resident_spot(sun, own_level, receiver), receiver, own_level, finest, 0.0, SCIARA_WIDEST);
    spot.at += sun.light_from_local * offset;
    let nearest = vec2i(spot.at.xy);
    let slot = sciara_slot(spot.level, nearest);
    let heights = sciara_quad(slot, nearest);
    let column = select(heights.xy, heights.zw, (nearest.x & 1) == 1);
    return spot.room >= 0.0 && slot != 0u && select(column.x, column.y, (nearest.y & 1) == 1) > max(spot.at.z, 0.0);
}

// The visibility of a point whose `normal` faces the sun, and whose pixel wants texels of `texel`.
fn sciara_filtered(sun: SciaraSun, local: vec3f, normal: vec3f, texel: f32) -> f32 {
    let turned = sun.light_from_local * normal;
    let receiver = SciaraReceiver(sun.light_from_local * local, -turned.xy / max(turned.z, 1e-37), sun.spread);
    let own_level = sciara_level_above(sun, texel);

    // Start from the widest penumbra that any caster could have. The highest blocker within that
    // gives a narrower bound, on a finer level, until the two agree.
    let gap = min(sun.top - receiver.position.z, sun.longest_gap);
    let finest = max(own_level - SCIARA_FINER_LEVELS, sun.first_level);
    var spot = sciara_resident_spot(sun, max(sciara_level_above(sun, gap * sun.spread / SCIARA_WIDEST), own_level), receiver);
    if spot.room < SCIARA_WIDEST {
        return 1.0;
    }

    var visibility = 1.0;
    var handled = vec2f(1e30, 2e30);
    var guess = 1.0;
    var widest = -1.0;
    loop {
        let above = spot.level;
        spot = sciara_descend(spot, receiver, own_level, finest, widest, SCIARA_NARROWEST);
        let scale = f32(1u << u32(above - spot.level));
        if widest >= 0.0 && above == spot.level {
            break;
        }
        let radius = min(select(widest * scale, (spot.bounds.y - spot.at.z) * sun.spread, widest < 0.0), spot.room);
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
        // A penumbra narrower than the narrowest disc gets its contrast back. The disc still smooths
        // the texels' steps out of the edge.
        let contrast = select(1.0, min(SCIARA_NARROWEST / max(layers.near_radius, 1e-3), select(SCIARA_SHARPEST, 1e3, sun.spread == 0.0)), last);
        guess = saturate(0.5 + (layers.near - 0.5) * contrast);
        if last || visibility == 0.0 {
            break;
        }
        handled = radii.xy;
        widest = layers.near_radius;
    }
    return saturate(visibility * guess);
}
