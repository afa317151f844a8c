// Widens each request by the filter's reach, and repeats it on every coarser level.
//
// The coarser pages serve wide penumbrae, and stand in for any page that the pool cannot hold.

@group(0) @binding(0) var<uniform> frame: SciaraFrame;
@group(0) @binding(1) var<uniform> plan: Plan;
@group(0) @binding(2) var<uniform> levels: array<SciaraLevel, SCIARA_MAX_LEVELS>;
@group(0) @binding(3) var<storage> requests: array<u32>;
@group(0) @binding(4) var<storage, read_write> priorities: array<atomic<u32>>;
@group(0) @binding(5) var<storage, read_write> histogram: array<atomic<u32>, PRIORITIES>;

fn volume_texels(level: i32) -> Rect {
    let shift = levels[level].level_from_light.xy - plan.levels[level].level_from_light.xy;
    let volume = plan.levels[level].volume;
    return texels_between(volume.xy + shift, volume.zw + shift, WINDOW);
}

fn want(entry: u32, priority: u32) {
    let before = atomicMax(&priorities[entry], priority);
    if before < priority {
        atomicAdd(&histogram[priority], 1u);
        atomicSub(&histogram[before], 1u);
    }
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    let own = i32(group.z);
    let page = vec2i(id.xy);
    let top = frame.suns[group.z / SCIARA_LEVELS_PER_SUN].end_level - 1;
    let tiles = requests[sciara_entry(own, page)] | tiles_of(volume_texels(own), page);
    if tiles == 0u || own > top {
        return;
    }
    if own == top {
        // Its volume is all the casters. Beyond them it is lit, and needs no page.
        if tiles_of(volume_texels(own), page) != 0u {
            want(sciara_entry(own, page), PRIORITIES - 1u);
        }
        return;
    }

    let texels = texels_of(tiles, page);
    let origin = levels[own].level_from_light;
    for (var level = own; level < top; level++) {
        let other = levels[level].level_from_light;
        let ends = (vec4f(vec4i(texels.low, texels.high)) + 0.5 - origin.xyxy) * (other.w / origin.w) + other.xyxy;
        let reach = f32(SCIARA_TILE_TEXELS) + 0.5;
        let pages = pages_of(texels_between(ends.xy - reach, ends.zw + reach, WINDOW));
        for (var y = pages.low.y; y <= pages.high.y; y++) {
            for (var x = pages.low.x; x <= pages.high.x; x++) {
                want(sciara_entry(level, vec2i(x, y)), priority_of(level - own, level));
            }
        }
    }
}
