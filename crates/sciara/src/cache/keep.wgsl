// Decides which wanted pages fit in the pool, keeps the slots that hold one, and frees the rest.

@group(0) @binding(0) var<uniform> frame: SciaraFrame;
@group(0) @binding(1) var<uniform> levels: array<SciaraLevel, SCIARA_MAX_LEVELS>;
@group(0) @binding(2) var<storage> votes: array<u32>;
@group(0) @binding(3) var<storage> histogram: array<vec4u, PRIORITIES / 4u>;
@group(0) @binding(4) var<storage, read_write> slots: array<Slot>;
@group(0) @binding(5) var<storage, read_write> table: array<u32>;
@group(0) @binding(6) var<storage, read_write> allocation: Allocation;

const THREADS = PRIORITIES / 4u;

var<workgroup> counts: array<vec4u, THREADS>;
var<workgroup> least_priority: u32;

// Whole priorities are let in or not, so the same view always gets the same pages.
fn admit() {
    var wanted = 0u;
    var resident = 0u;
    var least = PRIORITIES;
    for (var priority = PRIORITIES - 1u; priority > 0u; priority--) {
        wanted += counts[priority / 4u][priority % 4u];
        if wanted <= frame.slot_count {
            resident = wanted;
            least = priority;
        }
    }
    allocation.needed = counts[0].x;
    atomicStore(&allocation.refused, 0u);
    allocation.resident = resident;
    allocation.least_priority = least;
    atomicStore(&allocation.free_count, 0u);
    least_priority = least;
}

// A level is known by its epoch, since its index changes with the camera's near plane.
fn level_of(held: Slot) -> i32 {
    let sun = frame.suns[u32(entry_level(held.entry)) / SCIARA_LEVELS_PER_SUN];
    for (var level = sun.first_level; level < sun.end_level; level++) {
        if levels[level].epoch == held.epoch {
            return level;
        }
    }
    return -1;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    counts[thread] = histogram[thread];
    workgroupBarrier();
    if thread == 0u {
        admit();
    }
    storageBarrier();
    workgroupBarrier();

    for (var index = thread; index < frame.slot_count; index += THREADS) {
        let held = slots[index];
        let level = level_of(held);
        let page = held.page - levels[max(level, 0)].first_page;
        let entry = sciara_entry(level, page);
        if level >= 0 && is_window_page(page) && priority_of(votes[entry]) >= least_priority {
            slots[index].entry = entry;
            table[entry] = index + 1u;
        } else {
            slots[index].epoch = 0u;
            allocation.free_slots[atomicAdd(&allocation.free_count, 1u)] = index;
        }
    }
}
