// Lamps, and the faces of the atlas that they look through.
//
// Spaces:
//   lamp   the world's axes, with the origin at the lamp
//   face   the same origin, with z the way that the face looks
//
// A face's height is the lamp's reach over z. That is linear across a triangle and larger nearer
// the light, as a sun's height is, so the same rasteriser and filters serve both.

const SCIARA_MAX_LAMPS = 4096u;

struct SciaraLamp {
    // Its world position is `cell + fraction`.
    cell: vec3i,
    range: f32,
    fraction: vec3f,
    radius: f32,
    // Two of its axes.
    forward: vec3f,
    // The tangent of half a face's field of view.
    slope: f32,
    right: vec3f,
    // Its range, or the scene's if that is less.
    reach: f32,
    // For each face, its corner and its width in tiles, in 11 bits each. 0 if no view sees it.
    faces: array<u32, 6>,
    // A face reaches past its field of view, so that a filter stays inside it: by this many
    // texels, or this share of its width if that is more.
    margin: vec2f,
    // 0 if there is no such lamp.
    face_count: u32,
    strength: f32,
    caster_mask: u32,
    // Changes when its texels become useless.
    version: u32,
    // For each face, a byte with a bit for each of four columns, then four rows, that views see.
    parts: array<u32, 2>,
    // That of the angle from `forward` to just outside its cone.
    least_cosine: f32,
    // 0 for a sphere. For a rectangle, the square root of its width along `right` over its height.
    aspect: f32,
    // Nothing this near casts.
    clearance: f32,
}

struct SciaraFace {
    axes: mat3x3f,
    // In the atlas: the first and the last texel of the part that is drawn, and the middle of the whole.
    first: vec2i,
    last: vec2i,
    centre: vec2f,
    // Texels for each unit of x over z.
    focal: f32,
}

// In the order +x, +y, +z, −y, −z, −x of the lamp's axes.
fn sciara_face_axes(forward: vec3f, right: vec3f, face: u32) -> mat3x3f {
    let up = cross(forward, right);
    let axis = select(face, (face + 1u) % 3u, face >= 3u);
    let sign = select(1.0, -1.0, face >= 3u);
    let x = select(select(forward, up, axis == 1u), right, axis == 0u);
    let z = select(select(up, right, axis == 1u), forward, axis == 0u);
    return mat3x3f(x * sign, cross(z, x), z * sign);
}

fn sciara_face_parts(index: u32, face: u32) -> u32 {
    return (sciara_lamps[index].parts[face / 4u] >> (8u * (face % 4u))) & 255u;
}

fn sciara_face(index: u32, face: u32) -> SciaraFace {
    let place = 8 * vec3i((vec3u(sciara_lamps[index].faces[face]) >> vec3u(0u, 11u, 22u)) & vec3u(2047u));
    let margin = sciara_lamps[index].margin;
    let width = f32(place.z);
    let inner = 0.5 * width - min(max(margin.x, margin.y * width), 0.375 * width);
    let axes = sciara_face_axes(sciara_lamps[index].forward, sciara_lamps[index].right, face);
    let parts = (vec2u(sciara_face_parts(index, face)) >> vec2u(0u, 4u)) & vec2u(15u);
    let before = vec2i(0.5 * inner * vec2f(firstTrailingBit(parts | vec2u(16u)))) & vec2i(-8);
    let after = vec2i(0.5 * inner * vec2f(3u - firstLeadingBit(parts | vec2u(1u)))) & vec2i(-8);
    return SciaraFace(axes, place.xy + before, place.xy + place.z - 1 - after, vec2f(place.xy) + 0.5 * width, inner / sciara_lamps[index].slope);
}
