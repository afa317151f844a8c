// Marks the tiles under each changed caster as stale, both where it was and where it is.
//
// The view keeps its own record of what it last drew, here on the GPU. So it stays right if it
// skips frames, or if the host drops an encoder.

struct Drawn {
    // Its box in the world, rounded outwards. `half` is negative if it was not drawn.
    centre: vec3f,
    version: u32,
    half: vec3f,
}

@group(0) @binding(0) var<uniform> frame: SciaraFrame;
@group(0) @binding(1) var<uniform> levels: array<SciaraLevel, SCIARA_MAX_LEVELS>;
@group(0) @binding(2) var<storage> casters: array<Caster>;
@group(0) @binding(3) var<storage> geometry: array<vec4u>;
@group(0) @binding(4) var<storage, read_write> drawn: array<Drawn>;
@group(0) @binding(5) var<storage, read_write> stale: array<atomic<u32>>;
@group(0) @binding(6) var<storage, read_write> stale_rects: GrowingRects;

// A box over more pages than this joins its level's rectangle, so that no thread runs long.
const MOST_PAGES = 16;

fn mark_level(level: i32, box: Box) {
    let level_from_light = levels[level].level_from_light;
    let low = sciara_in_level(level_from_light, box.centre - box.half);
    let high = sciara_in_level(level_from_light, box.centre + box.half);
    let texels = texels_between(low.xy - BOX_MARGIN, high.xy + BOX_MARGIN, WINDOW);
    var pages = pages_of(texels);
    let size = pages.high - pages.low + 1;
    if !is_empty(texels) && size.x * size.y > MOST_PAGES {
        let growing = growing_from_rect(texels);
        for (var side = 0; side < 4; side++) {
            atomicMax(&stale_rects[level][side], growing[side]);
        }
        return;
    }
    for (var y = pages.low.y; y <= pages.high.y; y++) {
        for (var x = pages.low.x; x <= pages.high.x; x++) {
            let entry = sciara_entry(level, vec2i(x, y));
            let tiles = tiles_of(texels, vec2i(x, y));
            if (atomicLoad(&stale[entry]) & tiles) != tiles {
                atomicOr(&stale[entry], tiles);
            }
        }
    }
}

fn mark(seen: Drawn) {
    let origin = vec3f(frame.cell) + frame.fraction;
    for (var index = 0u; index < SCIARA_MAX_SUNS && seen.half.x >= 0.0; index++) {
        let sun = frame.suns[index];
        let turn = sun.light_from_local;
        let box = transform_box(mat4x3f(turn[0], turn[1], turn[2], turn * -origin), Box(seen.centre, seen.half));
        for (var level = sun.first_level; level < sun.end_level; level++) {
            mark_level(level, box);
        }
    }
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= frame.caster_count || casters[id.x].version == drawn[id.x].version {
        return;
    }
    let caster = casters[id.x];
    let box = transform_box(placement(caster, vec3i(0), vec3f(0.0)), node_at(caster.mesh).box);
    var seen = drawn[id.x];
    let now = Drawn(box.centre, caster.version, select(box.half, vec3f(-1.0), caster.mesh == 0u));
    drawn[id.x] = now;
    for (var turn = u32(seen.version == 0u); turn < 2u; turn++) {
        if turn == 1u {
            seen = now;
        }
        mark(seen);
    }
}
