// Draws the queued bands of large triangles, with a team of threads taking turns at a band's rows.

@group(0) @binding(0) var<uniform> frame: SciaraFrame;
@group(0) @binding(1) var<uniform> levels: array<SciaraLevel, SCIARA_MAX_LEVELS>;
@group(0) @binding(2) var<uniform> stale_levels: StaleLevels;
@group(0) @binding(3) var<storage> casters: array<Caster>;
@group(0) @binding(4) var<storage> geometry: array<vec4u>;
@group(0) @binding(5) var<storage> table: array<u32>;
@group(0) @binding(6) var<storage> stale: array<u32>;
@group(0) @binding(7) var<storage, read_write> pool: array<atomic<u32>>;
@group(0) @binding(8) var<storage> bands: Queue;

const TEAM = 8;

@compute @workgroup_size(TEAM, 8)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let index = queue_group(group) * 8u + thread.y;
    if index >= min(bands.count, arrayLength(&bands.items)) {
        return;
    }
    let item = bands.items[index];
    let caster = casters[item.x];
    let entry = item.z;
    let level = entry_level(entry);
    let cutout = cutout_of(caster);
    let transform = light_from_mesh(caster, u32(level) / SCIARA_LEVELS_PER_SUN);
    let triangle = in_level(load_triangle(transform, node_at(item.y), item.w & 255u, cutout.enabled), level);

    let row = i32(item.w >> 16u);
    let rows = Rect(vec2i(0, row + i32(thread.x)), vec2i(WINDOW.high.x, row + i32((item.w >> 8u) & 255u) - 1));
    let inside = intersection(texels_under(triangle, level), texels_of(stale[entry], entry_page(entry)));
    draw_rows(triangle, cutout, table[entry], intersection(inside, rows), TEAM);
}
