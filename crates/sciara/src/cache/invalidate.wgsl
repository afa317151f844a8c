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
@group(0) @binding(4) var geometry: texture_2d<u32>;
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
    let casts = seen.half.x >= 0.0 && is_drawn_for(seen.layer_and_mask, group) && is_in_range(group, box);
    for (var left = select(0u, levels_of(group), casts); left != 0u; left &= left - 1u) {
        mark_level(lowest_level(group, left), seen.layer_and_mask & 1u, box);
    }
}

// Changes whenever what a caster casts does. `cut` is by the section planes.
fn version_of(caster: Caster, cut: u32) -> u32 {
    var version = hash_of(caster.version, hash_of(cut, 0u));
    if has_flag(caster, POSED) {
        version = hash_of(version, word_at(caster.mesh + NODE_WORDS).z);
    }
    for (var word = 0u; word < EFFECT_VALUE_WORDS && caster.effect != 0u; word++) {
        version = hash_with(version, word_at(effect_of(caster).values + word));
    }
    return version;
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= frame.caster_count {
        return;
    }
    let caster = casters[id.x];
    var cut = UNCUT;
    if section_count() != 0u {
        let own = Origin(caster.cell, vec3f(0.0));
        cut = cut_of(caster, box_of(caster, placement(caster, own), node_at(caster.mesh)), own);
    }
    let version = version_of(caster, cut);
    if version == drawn[id.x].version {
        return;
    }
    let box = box_of(caster, placement(caster, Origin()), node_at(caster.mesh));
    let half = half_around(box.arms, box.rounding);
    let now = Drawn(box.centre, version, select(half, vec3f(-1.0), caster.mesh == 0u || cut == CUT_AWAY), caster.layer_and_mask);
    var seen = drawn[id.x];
    drawn[id.x] = now;
    for (var turn = 0u; turn < 2u * group_count(); turn++) {
        if turn == group_count() {
            seen = now;
        }
        mark(seen, turn % group_count());
    }
}
