// Decides which wanted pages fit in the pool, keeps the slots that hold one, and lists the rest as free.

@group(0) @binding(0) var<uniform> frame: SciaraFrame;
@group(0) @binding(1) var<uniform> levels: array<SciaraLevel, SCIARA_MAX_LEVELS>;
@group(0) @binding(2) var<storage> votes: array<u32>;
@group(0) @binding(3) var<storage> histogram: array<vec4u, PRIORITIES / 4u>;
@group(0) @binding(4) var<storage, read_write> slots: array<Slot>;
@group(0) @binding(5) var<storage, read_write> table: array<u32>;
@group(0) @binding(6) var<storage, read_write> allocation: Allocation;

const THREADS = PRIORITIES / 4u;
const TEAM = 16u;
const RANKS = 6u;

// Pages of each priority: at first all that are wanted, then those of them that have no slot.
var<workgroup> counts: array<atomic<u32>, PRIORITIES>;
// Their sums for each thread's four priorities, and for each team of threads.
var<workgroup> thread_counts: array<u32, THREADS>;
var<workgroup> team_counts: array<atomic<u32>, THREADS / TEAM>;
// What `admit` has found: how many priorities, from the highest down, and their pages.
var<workgroup> admitted_priorities: atomic<u32>;
var<workgroup> admitted_pages: atomic<u32>;
var<workgroup> kept: atomic<u32>;

// The lowest priority down to which at most `room` pages are counted, and how many there are.
// Whole priorities are let in or not, so the same view always gets the same pages. If `greedy`,
// the priority that fills the room is let in too. Every thread must call it.
fn admit(thread: u32, room: u32, greedy: bool) -> vec2u {
    workgroupBarrier();
    var own: vec4u;
    for (var step = 0u; step < 4u; step++) {
        own[step] = atomicLoad(&counts[4u * thread + step]);
    }
    thread_counts[thread] = dot(own, vec4u(1u));
    atomicStore(&team_counts[thread / TEAM], 0u);
    atomicStore(&admitted_priorities, 0u);
    atomicStore(&admitted_pages, 0u);
    workgroupBarrier();
    atomicAdd(&team_counts[thread / TEAM], thread_counts[thread]);
    workgroupBarrier();

    var above = 0u;
    for (var other = 0u; other < TEAM; other++) {
        above += select(0u, atomicLoad(&team_counts[other]), other > thread / TEAM);
        above += select(0u, thread_counts[thread - thread % TEAM + other], other > thread % TEAM);
    }
    var found = vec2u(0u);
    for (var priority = 4u * thread + 3u; priority >= max(4u * thread, 1u); priority--) {
        let before = above;
        above += own[priority % 4u];
        if select(above <= room, before < room, greedy) {
            found = vec2u(PRIORITIES - priority, above);
        }
    }
    atomicMax(&admitted_priorities, found.x);
    atomicMax(&admitted_pages, found.y);
    workgroupBarrier();
    return vec2u(PRIORITIES - atomicLoad(&admitted_priorities), atomicLoad(&admitted_pages));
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

fn keep_if_wanted(index: u32, least_priority: u32) {
    let held = slots[index];
    let level = level_of(held);
    let page = held.page - levels[max(level, 0)].first_page;
    let entry = sciara_entry(level, page);
    // Edits reach only the pages in the table, so one that is not in it cannot outlast any.
    let is_current = held.edit == frame.edit;
    if level >= 0 && is_window_page(page) && priority_of(votes[entry]) >= least_priority && (held.dormancy == 0u || is_current) {
        table[entry] = index + 1u;
        atomicSub(&counts[priority_of(votes[entry])], 1u);
        atomicAdd(&kept, 1u);
        slots[index] = Slot(held.page, held.epoch, entry, held.neighbours, held.backing, held.moved_at, 0u, frame.edit);
    } else if held.backing != IS_BACKING {
        let epoch = select(0u, held.epoch, level >= 0 && is_current);
        slots[index] = Slot(held.page, epoch, held.entry, 0u, 0u, 0u, min(held.dormancy + 1u, RANKS - 1u), held.edit);
    }
}

// A free slot's place in the order in which they are listed, or 0 if it is not free.
fn rank_of(slot: Slot) -> u32 {
    return select(select(slot.dormancy, RANKS, slot.epoch == 0u), 0u, slot.backing == IS_BACKING);
}

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    for (var step = 0u; step < 4u; step++) {
        atomicStore(&counts[4u * thread + step], histogram[thread][step]);
    }
    if thread == 0u {
        atomicStore(&allocation.refused, 0u);
        atomicStore(&allocation.free_count, 0u);
    }
    storageBarrier();
    let least_priority = admit(thread, frame.slot_count - frame.backing_count, false).x;
    for (var priority = 4u * thread; priority < min(4u * thread + 4u, least_priority); priority++) {
        atomicStore(&counts[priority], 0u);
    }

    for (var index = thread; index < frame.slot_count; index += THREADS) {
        keep_if_wanted(index, least_priority);
    }
    for (var rank = 1u; rank <= RANKS; rank++) {
        for (var index = thread; index < frame.slot_count; index += THREADS) {
            if rank_of(slots[index]) == rank {
                allocation.free_slots[atomicAdd(&allocation.free_count, 1u)] = index;
            }
        }
        storageBarrier();
    }

    // Under a time budget the most wanted of the new pages come now, and the rest in later frames.
    let arriving = admit(thread, frame.most_new_pages, true);
    if thread == 0u {
        allocation.needed = histogram[0].x;
        allocation.added = arriving.y;
        allocation.resident = atomicLoad(&kept) + arriving.y;
        allocation.least_new_priority = max(arriving.x, least_priority);
    }
}
