// Starts a round of drawing: empties the lists, and sizes its dispatches.
//
// A round takes as many large triangles as the queue of pieces holds. Batches that found no room
// are put off to later ones, if the frame has any.

struct Dispatches {
    small: vec3u,
    gather: vec3u,
    bin: vec3u,
}

@group(0) @binding(0) var<storage> batches: Queue;
@group(0) @binding(1) var<storage> redraws: Queue;
@group(0) @binding(2) var<storage, read_write> pieces: Queue;
@group(0) @binding(3) var<storage, read_write> lists: array<u32>;
@group(0) @binding(4) var<storage, read_write> dispatches: Dispatches;

const THREADS = 256u;

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    for (var list = thread * LIST_WORDS; list < arrayLength(&lists); list += THREADS * LIST_WORDS) {
        lists[list] = 0u;
    }
    if thread == 0u {
        let has_work = u32(pieces.put_off_to >= pieces.round);
        let slots = arrayLength(&lists) / (2u * LIST_WORDS);
        dispatches = Dispatches(batches.groups * has_work, redraws.groups * has_work, vec3u(slots, 1u, min(batches.count, has_work)));
        pieces.round++;
        pieces.count = 0u;
        pieces.tally = 0u;
    }
}
