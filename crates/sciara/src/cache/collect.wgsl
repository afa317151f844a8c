// Lists the pages to redraw, and sums up where they are for the culler.

@group(0) @binding(0) var<uniform> frame: SciaraFrame;
@group(0) @binding(1) var<storage, read_write> slots: array<Slot>;
@group(0) @binding(2) var<storage> table: array<u32>;
@group(0) @binding(3) var<storage> stale_rects: array<vec4u, SCIARA_MAX_LEVELS>;
@group(0) @binding(4) var<storage, read_write> stale: array<u32>;
@group(0) @binding(5) var<storage, read_write> stale_levels: StaleLevels;
// Items are (entry, slot, stale tiles, 0), and the tally counts those tiles. A page's summaries
// reach into its neighbours, so it is listed too if one of those is stale, has come or has gone.
@group(0) @binding(6) var<storage, read_write> output: QueueWriter;

const OUTPUT_ITEMS_PER_GROUP = 1u;
const THREADS = 256u;

var<workgroup> extents: GrowingRects;
var<workgroup> masks: array<atomic<u32>, SCIARA_MAX_SUNS>;

fn gather(entry: u32) {
    let level = entry_level(entry);
    let tiles = stale[entry] | tiles_of(rect_from_growing(stale_rects[level]), entry_page(entry));
    if tiles == 0u {
        return;
    }
    stale[entry] = tiles;
    atomicAdd(&output.tally, countOneBits(tiles & 0xffffu) * countOneBits(tiles >> 16u));
    atomicOr(&masks[u32(level) / SCIARA_LEVELS_PER_SUN], 1u << (u32(level) % SCIARA_LEVELS_PER_SUN));
    let growing = growing_from_rect(texels_of(tiles, entry_page(entry)));
    for (var side = 0; side < 4; side++) {
        atomicMax(&extents[level][side], growing[side]);
    }
}

// A bit for each of the nine pages around one that has a slot, and the union of their stale tiles.
fn neighbourhood(entry: u32) -> vec2u {
    var found = vec2u(0u);
    for (var index = 0; index < 9; index++) {
        let page = entry_page(entry) + vec2i(index % 3, index / 3) - 1;
        let other = sciara_entry(entry_level(entry), page);
        if is_window_page(page) && table[other] != 0u {
            found |= vec2u(1u << u32(index), stale[other]);
        }
    }
    return found;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    for (var index = thread; index < frame.slot_count; index += THREADS) {
        if slots[index].epoch != 0u {
            gather(slots[index].entry);
        }
    }
    storageBarrier();
    workgroupBarrier();

    for (var index = thread; index < frame.slot_count; index += THREADS) {
        let held = slots[index];
        if held.epoch == 0u {
            continue;
        }
        let around = neighbourhood(held.entry);
        if around.x != held.neighbours || around.y != 0u {
            slots[index].neighbours = around.x;
            enqueue(vec4u(held.entry, index + 1u, stale[held.entry], 0u));
        }
    }
    if thread < SCIARA_MAX_LEVELS {
        var growing: vec4u;
        for (var side = 0; side < 4; side++) {
            growing[side] = atomicLoad(&extents[thread][side]);
        }
        let rect = rect_from_growing(growing);
        stale_levels.texels[thread] = vec4i(rect.low, rect.high);
    }
    if thread == 0u {
        var all_masks: vec4u;
        var suns = 0u;
        for (var sun = 0u; sun < SCIARA_MAX_SUNS; sun++) {
            all_masks[sun] = atomicLoad(&masks[sun]);
            suns = select(suns, sun + 1u, all_masks[sun] != 0u);
        }
        stale_levels.masks = all_masks;
        stale_levels.groups = vec3u((frame.caster_count + 63u) / 64u, suns, 1u);
    }
}
