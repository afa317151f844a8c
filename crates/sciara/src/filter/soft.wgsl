// Soft shadows from the sun's size, with no noise.
//
// As in PCSS (Fernando 2005), a blocker's penumbra is as wide as its gap times the sun's spread.
// Unlike PCSS, no depths are averaged and no taps are random. The filter moves to the level where
// the widest penumbra is a few texels, reads every texel under it, and sorts the blockers into
// four layers by gap. Each layer is filtered with its own disc, and the layers multiply.

// The widest disc, in texels. With its half texel of ramp it stays within one tile's reach.
const SCIARA_WIDEST = 6.0;
// The narrowest: on the receiver's own level, and on a coarser one, which leaves the rest to finer ones.
const SCIARA_NARROWEST = 0.3;
const SCIARA_NARROWEST_COARSE = 1.25;
// How far above the receiver's plane a blocker must be, in texels: flat, and for each unit of slope.
const SCIARA_BIAS = vec2f(0.5, 0.25);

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
    let first = max(vec2i(ceil(at.xy - radii.w - 1.0)), vec2i(0)) & vec2i(-2);
    let last = min(vec2i(floor(at.xy + radii.w)), vec2i(SCIARA_WINDOW_TEXELS - 1));

    // For each layer, the weight of texels: in all; not hidden by a further layer; and open as well.
    var total = vec4f(0.0);
    var known = vec4f(0.0);
    var open = vec4f(0.0);
    var wide_known = vec4f(0.0);
    var wide_open = 0.0;
    var near_radius = vec4f(0.0);
    for (var texel = first; texel.x <= last.x;) {
        let slot = sciara_slot(level, texel);
        let heights = sciara_quad(slot, texel);
        let dx = f32(texel.x) - at.x + vec4f(0.5, 0.5, 1.5, 1.5);
        let dy = f32(texel.y) - at.y + vec4f(0.5, 1.5, 0.5, 1.5);
        let inside = select(0.5 - sqrt(dx * dx + dy * dy), vec4f(-1e3), slot == 0u);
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

// `own_level` is the one whose texels match the receiver's pixel.
fn sciara_soft_visibility(sun: SciaraSun, receiver: SciaraReceiver, own_level: i32) -> f32 {
    // Start from the widest penumbra that any caster could have. The highest blocker within that
    // gives a narrower bound, on a finer level, until the two agree.
    let gap = min(sun.top - receiver.position.z, sun.longest_gap);
    var finest = own_level;
    var level = max(sciara_level_above(sun, gap * sun.spread / SCIARA_WIDEST), finest);
    var at: vec3f;
    var bounds: vec2f;
    loop {
        at = sciara_in_level(sciara_level_from_light(level), receiver.position);
        let slot = select(0u, sciara_slot(level, vec2i(at.xy)), sciara_in_window(at.xy));
        bounds = sciara_bounds(slot, vec2i(at.xy));
        var next = clamp(level + sciara_levels_to_fit((bounds.y - at.z) * sun.spread), finest, level);
        if slot == 0u {
            finest += i32(level == finest);
            next = max(level - 1, finest);
        }
        if next == level || next >= sun.end_level {
            level = next;
            break;
        }
        level = next;
    }
    if level >= sun.end_level {
        return 1.0;
    }

    var radius = min((bounds.y - at.z) * sun.spread, SCIARA_WIDEST);
    let rise = SCIARA_BIAS.x + length(receiver.slope) * (max(radius, SCIARA_NARROWEST) + 1.0);
    if bounds.x > max(at.z + rise, 0.0) {
        return 0.0;
    }

    var visibility = 1.0;
    var handled = vec2f(1e30, 2e30);
    var guess = 1.0;
    loop {
        let narrowest = select(SCIARA_NARROWEST_COARSE, SCIARA_NARROWEST, level == finest);
        let radii = narrowest + max(radius - narrowest, 0.0) * vec4f(0.0, 0.25, 0.58, 1.0);
        let layers = sciara_layers(level, at, receiver, radii, handled, guess);
        visibility *= layers.far;
        guess = layers.near;
        if level == finest || visibility == 0.0 {
            break;
        }
        let next = max(level + sciara_levels_to_fit(layers.near_radius), finest);
        let scale = f32(1u << u32(level - next));
        handled = radii.xy * scale;
        radius = layers.near_radius * scale;
        level = next;
        at = sciara_in_level(sciara_level_from_light(level), receiver.position);
    }
    return saturate(visibility * guess);
}
