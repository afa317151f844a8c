// Finds the tiles of each map's pages that its texture lacks, with a thread to a page.
//
// New tiles are drawn at once, and those that casters have changed when the map is next refreshed.
// The record is kept here on the GPU, so it stays right if the host drops an encoder.

// What the texture holds of a page. Records wrap round too, so a page keeps its own as maps scroll.
struct Held {
    page: vec2i,
    epoch: u32,
    refresh: u32,
    tiles: u32,
    // Those of them that casters have changed since.
    changed: u32,
}

@group(0) @binding(0) var<uniform> levels: array<SciaraLevel, SCIARA_MAX_LEVELS>;
@group(0) @binding(1) var<uniform> maps: SciaraMaps;
@group(0) @binding(2) var<storage> stale: array<StalePage>;
@group(0) @binding(3) var<storage> stale_rects: array<vec4u, LAYERS * SCIARA_MAX_LEVELS>;
@group(0) @binding(4) var<storage, read_write> held: array<Held>;
// Each page's entry, and the tiles to draw.
@group(0) @binding(5) var<storage, read_write> owed: array<vec2u>;
@group(0) @binding(6) var<storage, read_write> redrawn: array<atomic<u32>>;

// A tile set that holds those of `wanted` that are not in `had`.
fn tiles_beyond(wanted: u32, had: u32) -> u32 {
    const COLUMNS = 0xffffu;
    let lines = wanted & ~had;
    return lines | select(0u, wanted & ~COLUMNS, (lines & COLUMNS) != 0u) | select(0u, wanted & COLUMNS, lines > COLUMNS);
}

fn wrapped_index(map: u32, page: vec2i, side: u32) -> u32 {
    let at = vec2u(page) % side;
    return (map * side + at.y) * side + at.x;
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&owed) {
        return;
    }
    let texels = i32(maps.stored_size * maps.samples_across);
    let side = u32(texels / SCIARA_PAGE_TEXELS) + 1u;
    let number = id.x / (side * side);
    let level = i32(number / maps.per_sun * SCIARA_LEVELS_PER_SUN + number % maps.per_sun);
    let page = vec2i(vec2u(id.x, id.x / side) % side);
    let entry = sciara_entry(level, page);
    let map = maps.maps[number];

    let wanted = select(0u, tiles_of(Rect(map.first_texel, map.first_texel + texels - 1), page), levels[level].epoch != 0u);
    var now = Held(levels[level].first_page + page, levels[level].epoch, map.refresh, wanted, 0u);
    let old = held[wrapped_index(number, now.page, side)];
    var tiles = wanted;
    if all(old.page == now.page) && old.epoch == now.epoch {
        let changed = (old.changed | changed_tiles(id.x + 1u, entry, STILL) | changed_tiles(id.x + 1u, entry, MOVING)) & wanted;
        tiles = tiles_beyond(wanted, old.tiles) | select(0u, changed, old.refresh != now.refresh);
        now.changed = select(0u, changed, old.refresh == now.refresh);
    }
    tiles = select(0u, tiles, tiles_meet(tiles, ALL_TILES));
    held[wrapped_index(number, now.page, side)] = now;
    owed[id.x] = vec2u(entry, tiles);
    if tiles != 0u {
        atomicOr(&redrawn[wrapped_index(number, now.page, side - 1u)], tiles);
    }
}
