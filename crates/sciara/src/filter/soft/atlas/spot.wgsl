// The atlas as the soft filter's levels. Level n is every 2ⁿth texel, which is what drawing the face
// that much coarser would give.

@group(SCIARA_GROUP) @binding(SCIARA_LAMP_BINDING + 1u) var sciara_atlas: texture_2d_array<f32>;
@group(SCIARA_GROUP) @binding(SCIARA_LAMP_BINDING + 2u) var sciara_pyramid: texture_2d_array<f32>;

// A lamp lights both walls of a corner, and each is nearer to it than the other's plane. So a blocker
// must be this steeply above a point.
const SCIARA_CONE = 3.0;

var<private> sciara_seen: SciaraSeen;

// From a stored height to one on a level.
fn sciara_scale(level: i32) -> f32 {
    return sciara_seen.scale / (SCIARA_STORED_PER_TEXEL * f32(1u << u32(level)));
}

fn sciara_spot(level: i32, point: vec3f) -> SciaraSpot {
    let stride = f32(1u << u32(level));
    // The texel that stands for a square is half a texel past its middle.
    let at = (point - vec3f(0.5, 0.5, 0.0) * f32(level > 0)) / stride;
    let room = clamp((sciara_seen.room - 0.5) / stride - 0.5, 0.0, SCIARA_WIDEST);
    let axes = mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);
    let square = vec2i(point.xy) >> vec2u(SCIARA_TILE_SHIFT + u32(level));
    let summary = textureLoad(sciara_pyramid, sciara_square_at(textureDimensions(sciara_pyramid).y, u32(level), square), 0, 0).xy;
    return SciaraSpot(level, at, axes, u32(level), abs(summary) * sciara_scale(level), summary.y >= 0.0, room);
}

// A spot's slot is its level.
fn sciara_slot(level: i32, texel: vec2i) -> u32 {
    return u32(level);
}

fn sciara_texel(level: u32, texel: vec2i) -> f32 {
    let stride = 1i << level;
    return sciara_scale(i32(level)) * textureLoad(sciara_atlas, texel * stride + stride / 2, 0, 0).x;
}

fn sciara_quad(level: u32, texel: vec2i) -> vec4f {
    return vec4f(sciara_texel(level, texel), sciara_texel(level, texel + vec2i(0, 1)), sciara_texel(level, texel + vec2i(1, 0)), sciara_texel(level, texel + 1));
}

// How far the nearest texel is above a point.
fn sciara_gap_over(seen: SciaraSeen) -> f32 {
    return textureLoad(sciara_atlas, vec2i(seen.at.xy), 0, 0).x * (seen.scale / SCIARA_STORED_PER_TEXEL) - seen.at.z;
}

fn sciara_filter_atlas(seen: SciaraSeen) -> SciaraFiltered {
    sciara_seen = seen;
    var light: SciaraSun;
    light.spread = seen.spread;
    light.top_level = select(clamp(sciara_exponent_above(seen.room / SCIARA_WIDEST), 0, SCIARA_COARSEST), 0, seen.spread == 0.0);
    let spot = sciara_search(light, seen.at, 0, sciara_spot(light.top_level, seen.at), -1.0, SCIARA_NARROWEST);
    if spot.flat && spot.level == 0 {
        // A point on the plane of all the texels around it is lit.
        let slope = sciara_slope(seen.normal);
        if sciara_gap_over(seen) <= dot(slope, 0.5 - fract(seen.at.xy)) + 0.25 {
            return SciaraFiltered(1.0, false);
        }
    }
    return sciara_filtered(light, seen.at, seen.normal, 0.0, 0, spot);
}
