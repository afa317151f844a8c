// Marks the tiles under each changed caster as stale, both where it was and where it is.
//
// The view keeps its own record of what it last drew, here on the GPU. So it stays right if it
// skips frames, or if the host drops an encoder.

struct Drawn {
    // Its box in the world, rounded outwards. `half` is negative if it was not drawn.
    centre: vec3f,
    version: u32,
    half: vec3f,
    layer: u32,
}

@group(0) @binding(0) var<uniform> frame: SciaraFrame;
@group(0) @binding(1) var<uniform> levels: array<SciaraLevel, SCIARA_MAX_LEVELS>;
@group(0) @binding(2) var<storage> casters: array<Caster>;
@group(0) @binding(3) var<storage> geometry: array<vec4u>;
@group(0) @binding(4) var<storage> table: array<u32>;
@group(0) @binding(5) var<storage, read_write> drawn: array<Drawn>;
// `StalePage`s.
@group(0) @binding(6) var<storage, read_write> stale: array<array<atomic<u32>, 2>>;
@group(0) @binding(7) var<storage, read_write> stale_rects: GrowingRects;

// A box over more pages than this joins its level's rectangle, so that no thread runs long.
const MOST_PAGES = 25;

fn mark_level(level: i32, layer: u32, box: TurnedBox) {
    let texels = texels_in(box_in_level(levels[level].level_from_local, box), WINDOW);
    let pages = pages_of(texels);
    let size = pages.high - pages.low + 1;
    if !is_empty(texels) && size.x * size.y > MOST_PAGES {
        let growing = growing_from_rect(texels);
        for (var side = 0; side < 4; side++) {
            atomicMax(&stale_rects[layer_index(level, layer)][side], growing[side]);
        }
        return;
    }
    for (var y = pages.low.y; y <= pages.high.y; y++) {
        for (var x = pages.low.x; x <= pages.high.x; x++) {
            let slot = table[sciara_entry(level, vec2i(x, y))];
            if slot != 0u {
                atomicOr(&stale[LAYERS * slot + layer][0], tiles_of(texels, vec2i(x, y)));
            }
        }
    }
}

fn mark(seen: Drawn, sun: SciaraSun) {
    let local_from_world = mat4x3f(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, 1.0), -vec3f(frame.cell) - frame.fraction);
    let box = turn_box(local_from_world, mat2x3f(seen.centre, seen.half));
    for (var level = sun.first_level; level < sun.end_level && seen.version != 0u && seen.half.x >= 0.0; level++) {
        mark_level(level, seen.layer, box);
    }
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= frame.caster_count || casters[id.x].version == drawn[id.x].version {
        return;
    }
    let caster = casters[id.x];
    let box = turn_box(placement(caster, vec3i(0), vec3f(0.0)), node_at(caster.mesh).box);
    let half = abs(box.arms[0]) + abs(box.arms[1]) + abs(box.arms[2]) + box.rounding;
    let now = Drawn(box.centre, caster.version, select(half, vec3f(-1.0), caster.mesh == 0u), caster.layer);
    var seen = drawn[id.x];
    drawn[id.x] = now;
    for (var turn = 0u; turn < 2u * SCIARA_MAX_SUNS; turn++) {
        if turn == SCIARA_MAX_SUNS {
            seen = now;
        }
        mark(seen, frame.suns[turn % SCIARA_MAX_SUNS]);
    }
}
