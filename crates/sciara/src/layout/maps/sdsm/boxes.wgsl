// Finds the box around the visible points of each slice, as each sun sees them.

@group(0) @binding(4) var<uniform> maps: SciaraMaps;

fn grow(map: u32, block: vec2u, slice: vec2f) {
    let axes = unit_axes(maps.maps[map]);
    var most = mat2x3f(vec3f(-NOTHING), vec3f(-NOTHING));
    for (var index = 0u; index < SEEN_BLOCK * SEEN_BLOCK; index++) {
        let point = point_in(block, index);
        let at = point.xyz * axes;
        let inside = point.w >= slice.x && point.w <= slice.y;
        most = mat2x3f(select(most[0], max(most[0], -at), inside), select(most[1], max(most[1], at), inside));
    }
    for (var side = 0; side < 6 && most[0].x > -NOTHING; side++) {
        let key = key_of(most[side / 3][side % 3]);
        if key > atomicLoad(&seen.boxes[map][side]) {
            atomicMax(&seen.boxes[map][side], key);
        }
    }
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let own = depths_in(id.xy);
    if own.x > own.y || frame.suns[id.z].end_level == 0 {
        return;
    }
    let depths = seen_depths();
    for (var index = 0u; index < u32(rules.count); index++) {
        var slice = vec2f(select(handover_to(depths, index).x, depths.x, index == 0u), split_at(depths, index + 1u));
        // The host's shader will not find quite the same depth.
        slice += vec2f(-1e-3, 1e-3) * max(abs(slice.x), abs(slice.y));
        if own.x <= slice.y && own.y >= slice.x {
            grow(id.z * maps.per_sun + index, id.xy, slice);
        }
    }
}
