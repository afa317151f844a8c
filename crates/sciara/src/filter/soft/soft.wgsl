// Soft shadows from the sun's size, with no noise.
//
// As in PCSS (Fernando 2005), a blocker's penumbra is as wide as its gap times the sun's spread.
// Unlike PCSS, no depths are averaged and no taps are random. The filter moves to the level where
// the widest penumbra is a few texels, reads every texel under it, and sorts the blockers into
// four layers by gap. Each layer is filtered with its own disc, and the layers multiply.

// The narrowest disc on a level coarser than the receiver's own, which leaves the rest to finer ones.
const SCIARA_NARROWEST_COARSE = 1.25;
// The most that an edge is sharpened under a soft light. Any more and it would alias.
const SCIARA_SHARPEST = 3.0;
// How far around a point, in texels, an edge is told from a speck.
const SCIARA_SURROUND = 1.5;
// A slope past which a receiver's plane can rise above a blocker that is far in front of it.
const SCIARA_GRAZING = 16.0;

// The plane that a blocker must be above, in one level's space.
struct SciaraReceiver {
    // Its rise for each step in x and y, and its height over the point.
    slope: vec2f,
    bias: f32,
    // Its further rise in every direction, for a slope that is only a guess.
    doubt: f32,
    spread: f32,
}

struct SciaraLayers {
    // The light that gets past the three far layers together, and past the nearest.
    far: f32,
    near: f32,
    // The same as `near`, over `SCIARA_SURROUND`.
    surround: f32,
    // The widest penumbra in the nearest layer.
    near_radius: f32,
}

// `quads.wgsl` or `singles.wgsl` says how many texels are taken at once.
alias SciaraByLayer = array<SciaraTexels, 4>;

fn sciara_dots(a: SciaraByLayer, b: SciaraByLayer) -> vec4f {
    return vec4f(sciara_dot(a[0], b[0]), sciara_dot(a[1], b[1]), sciara_dot(a[2], b[2]), sciara_dot(a[3], b[3]));
}

// Filters the texels around `spot`. `radii` are the four layers' discs. A blocker between two is shared
// between them, and one that is past `handled`, a ramp, was dealt with on a coarser level.
fn sciara_layers(spot: SciaraSpot, receiver: SciaraReceiver, radii: vec4f, handled: vec2f, guess: f32) -> SciaraLayers {
    let at = spot.at;
    let ramp_start = vec4f(radii.xyz, handled.x);
    let ramp_end = vec4f(radii.yzw, handled.y);
    let ramp_scale = 1.0 / max(ramp_end - ramp_start, vec4f(1e-3));
    let ramp_top = 1.0 + ramp_start * ramp_scale;
    let plane = at.z + receiver.bias;
    let surround_reach = min(SCIARA_SURROUND, spot.room + 0.5);
    let reach = max(radii.w + 0.5, surround_reach);
    let first = vec2i(ceil(at.xy - reach - 0.5)) & vec2i(-SCIARA_STEP);
    let last = vec2i(floor(at.xy + reach - 0.5));

    // For each layer, the weight of texels: in all; not hidden by a further layer; and open as well.
    var total = vec4f(0.0);
    var known = vec4f(0.0);
    var open = vec4f(0.0);
    var wide_known = vec4f(0.0);
    var wide_open = 0.0;
    var surround = vec2f(0.0, 1e-6);
    var near_radius = SciaraTexels();
    let zero = SciaraTexels();
    let one = SciaraTexels(1.0);
    for (var texel = first; texel.x <= last.x;) {
        let dx = f32(texel.x) - at.x + SCIARA_CENTRES_X;
        let dy = f32(texel.y) - at.y + SCIARA_CENTRES_Y;
        let distances = sqrt(dx * dx + dy * dy);

        // Most texels are in the spot's own page, and those in the corners are outside every disc.
        var slot = spot.slot;
        var heights = zero;
        if any((texel ^ vec2i(at.xy)) >= vec2i(SCIARA_PAGE_TEXELS)) {
            slot = sciara_slot(spot.level, texel);
        }
        if any(distances < SciaraTexels(reach)) {
            heights = sciara_texels(slot, texel);
        }
        var blocks = heights > max(plane + (receiver.slope.x * dx + receiver.slope.y * dy) + receiver.doubt * distances, zero);
        var say = one;
        if SCIARA_CONE > 0.0 {
            // A texel under the cone is the other wall of a corner, or a blocker's far end. It has no say.
            let steep = heights > at.z + min(SCIARA_CONE, 0.5 / max(receiver.spread, 1e-9)) * distances;
            // Nor has one on the high side of a grazing plane, which may be a blocker under the horizon.
            let sunk = heights > at.z + SCIARA_GRAZING * max(distances, SciaraTexels(0.5));
            say = select(one, SciaraTexels(1e-3), select(sunk, !steep, blocks));
            blocks &= steep;
        }
        let inside = 0.5 - distances;
        let disc = SciaraByLayer(say * saturate(radii.x + inside), say * saturate(radii.y + inside), say * saturate(radii.z + inside), say * saturate(radii.w + inside));
        let radius = select(zero, (heights - at.z) * receiver.spread, blocks);
        let clear = select(one, zero, blocks);
        let nearer = SciaraByLayer(
            saturate(ramp_top.x - radius * ramp_scale.x),
            saturate(ramp_top.y - radius * ramp_scale.y),
            saturate(ramp_top.z - radius * ramp_scale.z),
            saturate(ramp_top.w - radius * ramp_scale.w),
        );
        total += sciara_dots(disc, SciaraByLayer(one, one, one, one));
        known += sciara_dots(disc, nearer);
        open += sciara_dots(disc, SciaraByLayer(clear, nearer[0], nearer[1], nearer[2]));
        wide_known += sciara_dots(SciaraByLayer(disc[3], disc[3], disc[3], disc[3]), nearer);
        wide_open += sciara_dot(disc[3], clear);
        let around = saturate(3.0 * (surround_reach - distances));
        surround += vec2f(sciara_dot(around, clear), sciara_dot(around, nearer[0]));
        near_radius = max(near_radius, select(zero, radius, disc[0] * nearer[0] > zero));

        texel = select(vec2i(texel.x, texel.y + SCIARA_STEP), vec2i(texel.x + SCIARA_STEP, first.y), texel.y + SCIARA_STEP > last.y);
    }

    // The map holds only the highest blocker. Where that hides most of a layer's disc, the widest
    // disc says what is likely beneath.
    let wide = select(vec4f(guess, 1.0, 1.0, 1.0), vec4f(wide_open, wide_known.xyz) / wide_known, wide_known > vec4f(1e-4));
    let sure = saturate(4.0 * known / max(total, vec4f(1e-6)));
    let passes = mix(wide, open / max(known, vec4f(1e-6)), sure);
    return SciaraLayers(passes.y * passes.z * passes.w, passes.x, surround.x / surround.y, min(sciara_most(near_radius), radii.x));
}

// The nearest layer, where a penumbra narrower than the narrowest disc has its contrast back. The
// disc still smooths the texels' steps out of the edge.
fn sciara_sharpened(layers: SciaraLayers, spread: f32, doubt: f32) -> f32 {
    let is_hard = spread == 0.0;
    let contrast = min(SCIARA_NARROWEST / max(layers.near_radius, 1e-3), select(SCIARA_SHARPEST, 1e3, is_hard));
    // Contrast alone would shrink whatever is a texel or two wide, and so thin out distant foliage.
    // More of this would keep coverage better, and stray further from rays at each pixel.
    // Under a normal that is a guess, such a speck is as likely to be acne.
    let detail = select(0.42 * (contrast - 1.0), 0.0, is_hard || doubt > 0.0) * (layers.near - layers.surround);
    return saturate(0.5 + (layers.near + detail - 0.5) * contrast);
}

struct SciaraFiltered {
    visibility: f32,
    // Whether texels close by disagree with it, so that rays might.
    is_close_call: bool,
}

// The visibility of a point whose `normal` faces the sun. `doubt` is how far off its slope may be.
fn sciara_filtered(sun: SciaraSun, local: vec3f, normal: vec3f, doubt: f32, own_level: i32, start: SciaraSpot) -> SciaraFiltered {
    var spot = start;
    var visibility = 1.0;
    var handled = vec2f(1e30, 2e30);
    var guess = 1.0;
    var widest = -1.0;
    var surround = 1.0;
    loop {
        let above = spot.level;
        spot = sciara_search(sun, local, own_level, spot, widest, SCIARA_NARROWEST);
        let scale = f32(1u << u32(above - spot.level));
        if spot.room < 0.0 || (widest >= 0.0 && above == spot.level) {
            break;
        }
        let wanted = select(widest * scale, (spot.bounds.y - spot.at.z) * sun.spread, widest < 0.0);
        let radius = min(wanted, spot.room);
        let slope = sciara_slope(normal * spot.axes);
        let receiver = SciaraReceiver(slope, sciara_plane_bias(slope), doubt, sun.spread);
        let rise = SCIARA_FLAT_BIAS + max(length(slope) + doubt, SCIARA_CONE) * (max(radius, SCIARA_NARROWEST) + 1.0);
        if widest < 0.0 && spot.bounds.x > max(spot.at.z + rise, 0.0) {
            return SciaraFiltered(0.0, false);
        }
        // A disc this small could have used a finer level, so there is none.
        let last = spot.level <= own_level || wanted < 0.5 * SCIARA_WIDEST;
        let narrowest = select(SCIARA_NARROWEST_COARSE, SCIARA_NARROWEST, last);
        let radii = narrowest + max(radius - narrowest, 0.0) * vec4f(0.0, 0.25, 0.58, 1.0);
        // A thin blocker can fall between the coarser level's texels. If it is too soft for this one,
        // it counts as dealt with all the same, or it would leave a hard speck.
        let ramp = select(min(handled * scale, SCIARA_WIDEST * vec2f(1.0, 2.0)), handled, widest < 0.0);
        let layers = sciara_layers(spot, receiver, radii, ramp, guess);
        visibility *= layers.far;
        guess = select(layers.near, sciara_sharpened(layers, sun.spread, doubt), last);
        surround = layers.surround;
        if last || visibility == 0.0 {
            break;
        }
        handled = radii.xy;
        widest = layers.near_radius;
    }
    return SciaraFiltered(sciara_rounded(saturate(visibility * guess)), visibility * abs(surround - guess) > 1e-3);
}
