// A list of work that begins with the size of its own indirect dispatch.

// Workgroups are dispatched in rows and layers, since one dimension stops at 65,535.
const QUEUE_ROW = 16u;
const QUEUE_LAYER_ROWS = 4096u;

struct Queue {
    groups: vec3u,
    count: u32,
    // For a queue that is filled several times in a frame: how many rounds have been started, and
    // the last of them, from 0, that has been left some work.
    round: u32,
    put_off_to: u32,
    // A total that the writer keeps, such as of triangles.
    tally: u32,
    overflowed: u32,
    items: array<vec4u>,
}

struct QueueWriter {
    groups: array<atomic<u32>, 3>,
    count: atomic<u32>,
    round: u32,
    put_off_to: atomic<u32>,
    tally: atomic<u32>,
    overflowed: atomic<u32>,
    items: array<vec4u>,
}

fn queue_group(group: vec3u) -> u32 {
    return (group.z * QUEUE_LAYER_ROWS + group.y) * QUEUE_ROW + group.x;
}
