// Draws each batch, with a thread to a triangle. It is transformed once for all its levels.
// Where it covers many texels, bands of it are queued for teams of threads instead.

@group(0) @binding(0) var<uniform> frame: SciaraFrame;
@group(0) @binding(1) var<uniform> levels: array<SciaraLevel, SCIARA_MAX_LEVELS>;
@group(0) @binding(2) var<uniform> stale_levels: StaleLevels;
@group(0) @binding(3) var<storage> casters: array<Caster>;
@group(0) @binding(4) var<storage> geometry: array<vec4u>;
@group(0) @binding(5) var<storage> table: array<u32>;
@group(0) @binding(6) var<storage> stale: array<u32>;
@group(0) @binding(7) var<storage, read_write> pool: array<atomic<u32>>;
@group(0) @binding(8) var<storage> batches: Queue;
// Items are (caster, cluster, entry, bytes: the triangle, the band's rows, then its first row).
@group(0) @binding(9) var<storage, read_write> output: QueueWriter;

const OUTPUT_ITEMS_PER_GROUP = 8u;
// A thread draws a part of a triangle by itself if that takes up to about this many steps.
const SMALL_COST = 48.0;
// Rows in a band. Once the list is filling up, a band is as tall as its page.
const BAND_ROWS = 32;

// The steps that this thread has spent on drawing.
var<private> spent: f32;

// Whether one of the triangle's edges has all of `texels` outside it.
fn misses(triangle: Triangle, twice_area: f32, texels: Rect) -> bool {
    let x = transpose(triangle.corners)[0];
    let y = transpose(triangle.corners)[1];
    let inwards_x = (y - y.yzx) * sign(twice_area);
    let inwards_y = (x.yzx - x) * sign(twice_area);
    let centre = 0.5 * vec2f(texels.low + texels.high + 1);
    let half = 0.5 * vec2f(texels.high - texels.low + 1) + 4.0 * triangle.rounding;
    let inside = inwards_x * (centre.x - x) + inwards_y * (centre.y - y);
    return any(inside + abs(inwards_x) * half.x + abs(inwards_y) * half.y < vec3f(0.0));
}

// How full the list is, from 0 to 1.
fn fullness() -> f32 {
    return f32(atomicLoad(&output.count)) / f32(arrayLength(&output.items));
}

// The most steps that a thread spends before it hands work over. As the list fills, threads do
// more for themselves, which keeps its room for the largest triangles.
fn allowance(fullness: f32) -> f32 {
    return SMALL_COST * exp2(10.0 * saturate(1.25 * fullness - 0.25));
}

fn draw_on_level(triangle: Triangle, cutout: Cutout, level: i32, source: vec3u) {
    let texels = texels_under(triangle, level);
    let pages = pages_of(texels);
    let twice_area = cross(triangle.corners[1] - triangle.corners[0], triangle.corners[2] - triangle.corners[0]).z;
    for (var y = pages.low.y; y <= pages.high.y; y++) {
        for (var x = pages.low.x; x <= pages.high.x; x++) {
            let entry = sciara_entry(level, vec2i(x, y));
            let tiles = stale[entry];
            let slot = table[entry];
            if slot == 0u || !tiles_meet(tiles, tiles_of(texels, vec2i(x, y))) {
                continue;
            }
            let inside = intersection(texels, texels_of(tiles, vec2i(x, y)));
            let size = vec2f(inside.high - inside.low + 1);
            let cost = min(size.x * size.y, 0.5 * abs(twice_area)) + 2.0 * size.y;
            var row = inside.low.y;
            if cost > SMALL_COST {
                if misses(triangle, twice_area, inside) {
                    continue;
                }
                let full = fullness();
                let rows = select(SCIARA_PAGE_TEXELS, BAND_ROWS, full < 0.2 && cost > 1024.0);
                while spent + cost > allowance(full) && row <= inside.high.y {
                    if !enqueue(vec4u(source.xy, entry, source.z | u32((rows << 8u) | (row << 16u)))) {
                        atomicStore(&output.overflowed, 1u);
                        break;
                    }
                    row += rows;
                }
                spent += select(0.0, cost, row == inside.low.y);
            }
            draw_rows(triangle, cutout, slot, Rect(vec2i(inside.low.x, row), inside.high), 1);
        }
    }
}

@compute @workgroup_size(CLUSTER_TRIANGLES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let batch = unpack_batch(batches.items[min(queue_group(group), batches.count - 1u)]);
    let caster = casters[batch.caster];
    let transform = light_from_mesh(caster, batch.sun);
    let cutout = cutout_of(caster);
    for (var number = 0u; number < batch.count && queue_group(group) < batches.count; number++) {
        let address = batch.cluster + number * NODE_WORDS;
        let cluster = node_at(address);
        if thread < cluster.count {
            let triangle = load_triangle(transform, cluster, thread, cutout.enabled);
            for (var left = batch.levels; left != 0u; left &= left - 1u) {
                let level = lowest_level(batch.sun, left);
                draw_on_level(in_level(triangle, level), cutout, level, vec3u(batch.caster, address, thread));
            }
        }
    }
}
