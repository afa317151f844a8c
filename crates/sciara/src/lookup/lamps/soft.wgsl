// The atlas as the soft filter's levels. Level n is every 2ⁿth texel, which is what drawing the face
// that much coarser would give.

@group(SCIARA_GROUP) @binding(SCIARA_LAMP_BINDING + 1u) var sciara_atlas: texture_2d_array<f32>;
@group(SCIARA_GROUP) @binding(SCIARA_LAMP_BINDING + 2u) var sciara_pyramid: texture_2d_array<f32>;

// The last level that the pyramid has.
const SCIARA_COARSEST = 3i;
// A lamp lights both walls of a corner, and each is nearer to it than the other's plane. So a blocker
// must be this steeply above a point.
const SCIARA_CONE = 3.0;

var<private> sciara_seen: SciaraSeen;

// From a stored height to one on a level.
fn sciara_scale(level: i32) -> f32 {
    return sciara_seen.scale / (SCIARA_STORED_PER_TEXEL * f32(1u << u32(level)));
}

// The lowest and the highest stored height around a point.
fn sciara_bounds(level: u32, point: vec2f) -> vec2f {
    let size = textureDimensions(sciara_pyramid);
    let last = vec2i(i32(size.y >> level) - 1);
    let first = vec2i(floor(point / f32(16u << level) - 0.5));
    var bounds = vec2f(1.0, 0.0);
    for (var corner = 0; corner < 4; corner++) {
        let square = clamp(first + vec2i(corner & 1, corner >> 1u), vec2i(0), last);
        let read = textureLoad(sciara_pyramid, square + vec2i(i32(size.x - (size.x >> level)), 0), 0, 0).xy;
        bounds = vec2f(min(bounds.x, read.x), max(bounds.y, read.y));
    }
    return bounds;
}

fn sciara_spot(level: i32, point: vec3f) -> SciaraSpot {
    let stride = f32(1u << u32(level));
    // The texel that stands for a square is half a texel past its middle.
    let at = (point - vec3f(0.5, 0.5, 0.0) * f32(level > 0)) / stride;
    let room = clamp((sciara_seen.room - 0.5) / stride - 0.5, 0.0, SCIARA_WIDEST);
    let axes = mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);
    return SciaraSpot(level, at, axes, u32(level), sciara_bounds(u32(level), point.xy) * sciara_scale(level), false, room);
}

// A spot's slot is its level.
fn sciara_slot(level: i32, texel: vec2i) -> u32 {
    return u32(level);
}

fn sciara_quad(level: u32, texel: vec2i) -> vec4f {
    let stride = 1i << level;
    let first = texel * stride + stride / 2;
    return sciara_scale(i32(level)) * vec4f(
        textureLoad(sciara_atlas, first, 0, 0).x,
        textureLoad(sciara_atlas, first + vec2i(0, stride), 0, 0).x,
        textureLoad(sciara_atlas, first + vec2i(stride, 0), 0, 0).x,
        textureLoad(sciara_atlas, first + stride, 0, 0).x,
    );
}

fn sciara_filter_seen(seen: SciaraSeen, local: vec3f, normal: vec3f, frag_coord: vec2f) -> f32 {
    sciara_seen = seen;
    var light: SciaraSun;
    light.spread = seen.spread;
    light.top_level = select(clamp(sciara_exponent_above(seen.room / SCIARA_WIDEST), 0, SCIARA_COARSEST), 0, seen.spread == 0.0);
    return sciara_filtered(light, seen.at, seen.normal, 0.0, 0, sciara_spot(light.top_level, seen.at));
}
