// Brings each lamp up to its plan, and marks the faces that that makes stale.
//
// Hosts read the copy that this writes. So what they read matches the atlas at that point of their
// commands, even if the plan changes for a later view of the same submission, or an encoder is dropped.

@group(0) @binding(0) var<storage> planned: array<SciaraLamp>;
@group(0) @binding(1) var<storage, read_write> sciara_lamps: array<SciaraLamp>;
@group(0) @binding(2) var<uniform> stale_lamps: StaleLamps;
// `StalePage`s.
@group(0) @binding(3) var<storage, read_write> stale: array<array<atomic<u32>, 2>>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    var old = sciara_lamps[id.x];
    var drawn: array<u32, 6>;
    for (var index = 0u; index < old.face_count; index++) {
        drawn[index] = sciara_face_parts(id.x, index);
    }
    sciara_lamps[id.x] = planned[id.x];
    for (var index = 0u; index < planned[id.x].face_count; index++) {
        let is_kept = old.version == planned[id.x].version && old.faces[index] == planned[id.x].faces[index];
        if is_kept && (sciara_face_parts(id.x, index) & ~drawn[index]) == 0u {
            continue;
        }
        let face = sciara_face(id.x, index);
        let texels = Rect(face.first, face.last);
        let pages = pages_of(texels);
        for (var at = pages.low; at.y <= pages.high.y; at = next_in(pages, at)) {
            atomicOr(&stale[LAYERS * (u32(at.y) * stale_lamps.side + u32(at.x) + 1u)][0], tiles_of(texels, at));
        }
    }
}
