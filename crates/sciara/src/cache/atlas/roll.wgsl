// Lists the lamps whose faces lie on this turn's stale tiles.

@group(0) @binding(0) var<uniform> frame: SciaraFrame;
@group(0) @binding(1) var<storage> sciara_lamps: array<SciaraLamp>;
@group(0) @binding(2) var<storage> stale: array<StalePage>;
// A `StaleLamps`.
@group(0) @binding(3) var<storage, read_write> list: array<u32>;

const THREADS = 256u;

var<workgroup> count: atomic<u32>;

fn stale_faces(lamp: u32) -> u32 {
    var faces = 0u;
    for (var index = 0u; index < sciara_lamps[lamp].face_count; index++) {
        let face = sciara_face(lamp, index);
        let texels = Rect(face.first, face.last);
        let pages = pages_of(texels);
        for (var at = pages.low; at.y <= pages.high.y && faces >> index == 0u; at = next_in(pages, at)) {
            faces |= u32(tiles_meet(stale[LAYERS * (u32(at.y) * list[0] + u32(at.x) + 1u)].tiles, tiles_of(texels, at))) << index;
        }
    }
    return faces;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    for (var lamp = thread; lamp < frame.lamp_count; lamp += THREADS) {
        let faces = stale_faces(lamp);
        if faces != 0u {
            list[4u + atomicAdd(&count, 1u)] = (lamp << 8u) | faces;
        }
    }
    workgroupBarrier();
    if thread == 0u {
        list[1] = atomicLoad(&count);
    }
}
