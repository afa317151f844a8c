// Hands stale pages on to the culler and the rasteriser, from a kernel of one workgroup.
//
// It binds `frame`, `stale`, `stale_levels` and `output`, whose items are quarters of pages and
// whose tally counts stale tiles.

const OUTPUT_ITEMS_PER_GROUP = 1u;
const THREADS = LAYERS * SCIARA_MAX_LEVELS;

var<workgroup> extents: GrowingRects;
var<workgroup> masks: array<array<atomic<u32>, SCIARA_MAX_SUNS>, LAYERS>;

fn publish(number: u32, entry: u32, layer: u32, page: StalePage) {
    stale[LAYERS * number + layer] = page;
    if page.tiles != 0u {
        let level = entry_level(entry);
        atomicOr(&masks[layer][u32(level) / SCIARA_LEVELS_PER_SUN], 1u << (u32(level) % SCIARA_LEVELS_PER_SUN));
        let growing = growing_from_rect(texels_of(page.tiles, entry_page(entry)));
        for (var side = 0; side < 4; side++) {
            atomicMax(&extents[layer_index(level, layer)][side], growing[side]);
        }
    }
}

// Lists those quarters of a page that hold one of the `wanted` tiles.
fn list_quarters(number: u32, entry: u32, stale_tiles: u32, wanted: u32) {
    atomicAdd(&output.tally, countOneBits(stale_tiles & 0xffffu) * countOneBits(stale_tiles >> 16u));
    for (var quarter = 0u; quarter < 4u; quarter++) {
        let first_tile = 8u * vec2u(quarter >> 1u, quarter & 1u);
        if tiles_meet(wanted, cells_between(first_tile, first_tile + 7u)) {
            output.items[reserve(1u)] = vec4u(entry, number, stale_tiles, quarter);
        }
    }
}

// Every thread calls it, after a barrier that follows the rest.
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
