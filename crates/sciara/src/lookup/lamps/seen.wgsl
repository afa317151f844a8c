// Finds a point in the lamps' atlas.

@group(SCIARA_GROUP) @binding(SCIARA_LAMP_BINDING) var<storage> sciara_lamps: array<SciaraLamp>;

// A point as its face sees it. Heights are scaled so that near it they are in texels, like a sun's.
struct SciaraSeen {
    at: vec3f,
    // Of its plane in that space, or zero.
    normal: vec3f,
    // From a stored height to those.
    scale: f32,
    spread: f32,
    texels_per_unit: f32,
    // Texels from it to the nearest edge of the face.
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

fn sciara_lamp_visibility(index: u32, local: vec3f, normal: vec3f, frag_coord: vec2f) -> f32 {
    if index >= arrayLength(&sciara_lamps) || sciara_lamps[index].face_count == 0u {
        return 1.0;
    }
    let from_lamp = local - (vec3f(sciara_lamps[index].cell - sciara_frame.cell) + (sciara_lamps[index].fraction - sciara_frame.fraction));
    let distance = length(from_lamp);
    let face = sciara_face(index, sciara_face_towards(index, from_lamp));
    let point = from_lamp * face.axes;
    let offset = face.focal * point.xy / max(point.z, 1e-30);
    let room = 0.5 * f32(face.texels) - max(abs(offset.x), abs(offset.y));
    if point.z <= 0.0 || room < 1.5 || distance > sciara_lamps[index].range {
        return 1.0;
    }
    var unblocked = 0.0;
    if sciara_faces(-from_lamp / distance, normal) {
        let turned = normal * face.axes;
        let radius = sciara_lamps[index].radius;
        // Off the face's axis a sphere looks wider than a disc that lies along the face.
        let spread = radius * sqrt(distance / point.z) / point.z;
        let scale = face.focal * point.z / sciara_lamps[index].reach;
        let plane = vec3f(turned.xy, -dot(turned, point) / point.z);
        let seen = SciaraSeen(vec3f(face.centre + offset, face.focal), plane, scale, spread, face.focal / point.z, room);
        unblocked = sciara_filter_seen_for_lamps(seen, local, normal, frag_coord);
    }
    return 1.0 - sciara_lamps[index].strength * (1.0 - unblocked);
}
