// Lists the pages to redraw, and sums up where they are for the culler.

@group(0) @binding(0) var<uniform> frame: SciaraFrame;
@group(0) @binding(1) var<storage, read_write> slots: array<Slot>;
@group(0) @binding(2) var<storage> table: array<u32>;
@group(0) @binding(3) var<storage> stale_rects: array<vec4u, LAYERS * SCIARA_MAX_LEVELS>;
@group(0) @binding(4) var<storage, read_write> stale: array<StalePage>;
@group(0) @binding(5) var<storage, read_write> stale_levels: StaleLevels;
// Items are quarters of pages, and the tally counts stale tiles. A page's summaries reach into
// its neighbours, so it is listed too if one of those is stale, has come or has gone.
@group(0) @binding(6) var<storage, read_write> output: QueueWriter;

const OUTPUT_ITEMS_PER_GROUP = 1u;
const THREADS = LAYERS * SCIARA_MAX_LEVELS;

var<workgroup> extents: GrowingRects;
var<workgroup> masks: array<array<atomic<u32>, SCIARA_MAX_SUNS>, LAYERS>;

// The tiles of one layer of a slot that casters have changed, or that are new.
fn changed_tiles(index: u32, layer: u32) -> u32 {
    let entry = slots[index].entry;
    let rect = rect_from_growing(stale_rects[layer_index(entry_level(entry), layer)]);
    return stale[LAYERS * (index + 1u) + layer].tiles | tiles_of(rect, entry_page(entry));
}

fn settle(index: u32) {
    let moving = changed_tiles(index, MOVING);
    let still = select(changed_tiles(index, STILL), ALL_TILES, answer_for_backing(index, moving != 0u));
    let held = slots[index];
    let level = entry_level(held.entry);
    for (var layer = STILL; layer < LAYERS; layer++) {
        let apart = layer == STILL && held.backing != 0u;
        let page = StalePage(select(still | moving, still, apart), select(index + 1u, held.backing, apart));
        stale[LAYERS * (index + 1u) + layer] = page;
        if page.tiles != 0u {
            atomicOr(&masks[layer][u32(level) / SCIARA_LEVELS_PER_SUN], 1u << level_in_sun(held));
            let growing = growing_from_rect(texels_of(page.tiles, entry_page(held.entry)));
            for (var side = 0; side < 4; side++) {
                atomicMax(&extents[layer_index(level, layer)][side], growing[side]);
            }
        }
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
        let tiles = stale[LAYERS * (index + 1u) + MOVING].tiles;
        atomicAdd(&output.tally, countOneBits(tiles & 0xffffu) * countOneBits(tiles >> 16u));
        let first = reserve(4u);
        for (var quarter = 0u; quarter < 4u; quarter++) {
            output.items[first + quarter] = vec4u(held.entry, index + 1u, tiles, quarter);
        }
    }
}

fn sum_up(thread: u32) {
    var growing: vec4u;
    for (var side = 0; side < 4; side++) {
        growing[side] = atomicLoad(&extents[thread][side]);
    }
    let rect = rect_from_growing(growing);
    stale_levels.texels[thread] = vec4i(rect.low, rect.high);
    if thread < LAYERS {
        var all_masks: vec4u;
        var suns = 0u;
        for (var sun = 0u; sun < SCIARA_MAX_SUNS; sun++) {
            all_masks[sun] = atomicLoad(&masks[thread][sun]);
            suns = select(suns, sun + 1u, all_masks[sun] != 0u);
        }
        stale_levels.masks[thread] = all_masks;
        if thread == MOVING {
            stale_levels.groups = vec3u((frame.caster_count + 63u) / 64u, suns, 1u);
            stale_levels.unchanged = u32(stale_levels.stamp == frame.stamp && atomicLoad(&output.count) == 0u);
            stale_levels.stamp = frame.stamp;
        }
    }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    for (var index = thread; index < frame.slot_count; index += THREADS) {
        if slots[index].epoch != 0u {
            keep_or_ask_for_backing(index, changed_tiles(index, MOVING) != 0u);
        }
    }
    workgroupBarrier();
    list_backing_if_free(thread);
    workgroupBarrier();
    for (var index = thread; index < frame.slot_count; index += THREADS) {
        if slots[index].epoch != 0u {
            settle(index);
        }
    }
    storageBarrier();
    workgroupBarrier();
    for (var index = thread; index < frame.slot_count; index += THREADS) {
        if slots[index].epoch != 0u {
            list_if_touched(index);
        }
    }
    storageBarrier();
    sum_up(thread);
}
