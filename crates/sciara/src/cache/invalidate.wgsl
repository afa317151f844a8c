// Marks the tiles under each changed caster as stale, both where it was and where it is.
//
// The view keeps its own record of what it last drew, here on the GPU. So it stays right if it
// skips frames, or if the host drops an encoder.

struct Drawn {
    // Its box in the world, rounded outwards. `half` is negative if it was not drawn.
    centre: vec3f,
    version: u32,
    half: vec3f,
    layer_and_mask: u32,
}

@group(0) @binding(0) var<uniform> frame: SciaraFrame;
@group(0) @binding(2) var<storage, read_write> stale_rects: GrowingRects;
@group(0) @binding(3) var<storage> casters: array<Caster>;
@group(0) @binding(4) var<storage> geometry: array<vec4u>;
// `StalePage`s.
@group(0) @binding(6) var<storage, read_write> stale: array<array<atomic<u32>, 2>>;
@group(0) @binding(7) var<storage, read_write> drawn: array<Drawn>;

fn mark_level(level: i32, layer: u32, box: TurnedBox) {
    let texels = texels_under_box(level, box, WINDOW);
    let pages = pages_of(texels);
    let size = pages.high - pages.low + 1;
    if !is_empty(texels) && size.x * size.y > MOST_MARKED_PAGES {
        let growing = growing_from_rect(texels);
        for (var side = 0; side < 4; side++) {
            atomicMax(&stale_rects[layer_index(level, layer)][side], growing[side]);
        }
        return;
    }
    for (var at = pages.low; at.y <= pages.high.y; at = next_in(pages, at)) {
        let number = page_number(level, at);
        if number != 0u {
            atomicOr(&stale[LAYERS * number + layer][0], tiles_of(texels, at));
        }
    }
}

fn mark(seen: Drawn, group: u32) {
    let origin = origin_of(group);
    let local_from_world = mat4x3f(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, 1.0), -vec3f(origin.cell) - origin.fraction);
    let box = turn_box(local_from_world, mat2x3f(seen.centre, seen.half));
    let casts = seen.half.x >= 0.0 && casts_for(seen.layer_and_mask, group) && is_in_range(group, box);
    for (var left = select(0u, levels_of(group), casts); left != 0u; left &= left - 1u) {
        mark_level(lowest_level(group, left), seen.layer_and_mask & 0xffffu, box);
    }
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= frame.caster_count || casters[id.x].version == drawn[id.x].version {
        return;
    }
    let caster = casters[id.x];
    let box = turn_box(placement(caster, Origin()), node_at(caster.mesh).box);
    let half = half_around(box.arms, box.rounding);
    let now = Drawn(box.centre, caster.version, select(half, vec3f(-1.0), caster.mesh == 0u), caster.layer_and_mask);
    var seen = drawn[id.x];
    drawn[id.x] = now;
    for (var turn = 0u; turn < 2u * group_count(); turn++) {
        if turn == group_count() {
            seen = now;
        }
        mark(seen, turn % group_count());
    }
}
