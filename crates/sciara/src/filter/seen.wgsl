// Finds a point in the lamps' atlas.

// A point as its face sees it. Heights are scaled so that near it they are in texels, like a sun's.
struct SciaraSeen {
    at: vec3f,
    // Of its plane in that space, or zero.
    normal: vec3f,
    // From a stored height to those.
    scale: f32,
    spread: f32,
    texels_per_unit: f32,
    // Texels from it to the nearest edge of what is drawn.
    room: f32,
}

// The face that a direction is in.
fn sciara_face_towards(index: u32, direction: vec3f) -> u32 {
    let forward = sciara_lamps[index].forward;
    let right = sciara_lamps[index].right;
    let along = direction * mat3x3f(forward, right, cross(forward, right));
    let size = abs(along);
    let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
    return select(select(axis, (axis + 2u) % 3u + 3u, along[axis] < 0.0), 0u, sciara_lamps[index].face_count == 1u);
}

// It has no room if no face holds it.
fn sciara_seen_by(index: u32, from_lamp: vec3f, normal: vec3f) -> SciaraSeen {
    let face = sciara_face(index, sciara_face_towards(index, from_lamp));
    let point = from_lamp * face.axes;
    let depth = max(point.z, 1e-30);
    let at = face.centre + face.focal * point.xy / depth;
    let sides = min(at - vec2f(face.first), vec2f(face.last + 1) - at);
    let room = min(sides.x, sides.y);
    let turned = normal * face.axes;
    // Off the face's axis a sphere looks wider than a disc that lies along the face.
    let spread = sciara_lamps[index].radius * sqrt(length(from_lamp) / depth) / depth;
    let scale = face.focal * depth / sciara_lamps[index].reach;
    let plane = vec3f(turned.xy, -dot(turned, point) / depth);
    return SciaraSeen(vec3f(at, face.focal), plane, scale, spread, face.focal / depth, select(0.0, room, point.z > 0.0 && room >= 1.5));
}
