// Starts a turn: gives the pool's slots to pages that are still owed.

@group(0) @binding(0) var<uniform> frame: SciaraFrame;
@group(0) @binding(1) var<storage, read_write> owed: array<vec2u>;
@group(0) @binding(2) var<storage, read_write> stale: array<StalePage>;
@group(0) @binding(3) var<storage, read_write> stale_levels: StaleLevels;
@group(0) @binding(4) var<storage, read_write> output: QueueWriter;

var<workgroup> dealt: atomic<u32>;

fn deal(index: u32) {
    let debt = owed[index];
    var page: StalePage;
    if debt.y != 0u {
        let slot = atomicAdd(&dealt, 1u) + 1u;
        if slot <= frame.slot_count {
            page = StalePage(debt.y, slot);
            owed[index].y = 0u;
            list_quarters(index + 1u, debt.x, debt.y, debt.y);
        }
    }
    for (var layer = STILL; layer < LAYERS; layer++) {
        publish(index + 1u, debt.x, layer, page);
    }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    // In step, so that a turn gets neighbouring pages and few triangles are drawn in two.
    for (var first = 0u; first < arrayLength(&owed); first += THREADS) {
        if first + thread < arrayLength(&owed) {
            deal(first + thread);
        }
        workgroupBarrier();
    }
    storageBarrier();
    sum_up(thread);
}
