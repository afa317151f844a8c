// Lists the pages to redraw.

@group(0) @binding(0) var<uniform> frame: SciaraFrame;
@group(0) @binding(1) var<storage, read_write> slots: array<Slot>;
@group(0) @binding(2) var<storage> table: array<u32>;
@group(0) @binding(3) var<storage> stale_rects: array<vec4u, LAYERS * SCIARA_MAX_LEVELS>;
@group(0) @binding(4) var<storage, read_write> stale: array<StalePage>;
@group(0) @binding(5) var<storage, read_write> stale_levels: StaleLevels;
// A page's summaries reach into its neighbours, so it is listed too if one of those is stale, has
// come or has gone.
@group(0) @binding(6) var<storage, read_write> output: QueueWriter;
@group(0) @binding(7) var<storage, read_write> allocation: Allocation;

fn changed_in_slot(index: u32, layer: u32) -> u32 {
    return changed_tiles(index + 1u, slots[index].entry, layer);
}

fn settle(index: u32) {
    let moving = changed_in_slot(index, MOVING);
    let still = select(changed_in_slot(index, STILL), ALL_TILES, answer_for_backing(index, moving != 0u));
    let held = slots[index];
    for (var layer = STILL; layer < LAYERS; layer++) {
        let apart = layer == STILL && held.backing != 0u;
        let page = StalePage(select(still | moving, still, apart), select(index + 1u, held.backing, apart));
        publish(index + 1u, held.entry, layer, page);
    }
}

fn list_if_touched(index: u32) {
    let held = slots[index];
    var neighbours = 0u;
    var stale_around = 0u;
    for (var place = 0; place < 9; place++) {
        let page = entry_page(held.entry) + vec2i(place % 3, place / 3) - 1;
        let slot = select(0u, table[sciara_entry(entry_level(held.entry), page & vec2i(SCIARA_WINDOW_PAGES - 1))], is_window_page(page));
        neighbours |= u32(slot != 0u) << u32(place);
        stale_around |= stale[LAYERS * slot + MOVING].tiles;
    }
    if neighbours != held.neighbours || stale_around != 0u {
        slots[index].neighbours = neighbours;
        list_quarters(index + 1u, held.entry, stale[LAYERS * (index + 1u) + MOVING].tiles, ALL_TILES);
    }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    for (var index = thread; index < frame.slot_count; index += THREADS) {
        if is_live(slots[index]) {
            keep_or_ask_for_backing(index, changed_in_slot(index, MOVING) != 0u);
        }
    }
    storageBarrier();
    for (var index = thread; index < frame.slot_count; index += THREADS) {
        if slots[index].backing == IS_BACKING {
            release_if_orphaned(index);
        }
    }
    storageBarrier();
    workgroupBarrier();
    for (var index = thread; index < frame.slot_count; index += THREADS) {
        if is_live(slots[index]) {
            settle(index);
        }
    }
    storageBarrier();
    workgroupBarrier();
    for (var index = thread; index < frame.slot_count; index += THREADS) {
        if is_live(slots[index]) {
            list_if_touched(index);
        }
    }
    storageBarrier();
    sum_up(thread);
}
