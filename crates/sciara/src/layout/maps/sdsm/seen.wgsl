// What the depth buffer is found to hold, and the slices that follow from it.

struct Rules {
    reach: f32,
    split_weight: f32,
    blend_share: f32,
    count: f32,
}

// Maxima, as keys that are 0 until something is seen. A minimum is kept as that of the negation.
struct Seen {
    depths: array<atomic<u32>, 2>,
    // For each map, the low corner and the high one along its planned axes.
    boxes: array<array<atomic<u32>, 6>, SCIARA_MAX_MAPS>,
}

@group(0) @binding(0) var<uniform> frame: SciaraFrame;
@group(0) @binding(1) var<uniform> rules: Rules;
@group(0) @binding(2) var<storage, read_write> seen: Seen;

// Keys are in the order of their floats.
fn key_of(value: f32) -> u32 {
    let bits = bitcast<u32>(value);
    return bits ^ select(0x80000000u, 0xffffffffu, bits >= 0x80000000u);
}

fn value_of(key: u32) -> f32 {
    return bitcast<f32>(key ^ select(0xffffffffu, 0x80000000u, key >= 0x80000000u));
}

fn seen_depths() -> vec2f {
    return vec2f(-value_of(atomicLoad(&seen.depths[0])), value_of(atomicLoad(&seen.depths[1])));
}

// `Slices::split`, for the depths that were seen.
fn split_at(depths: vec2f, index: u32) -> f32 {
    let share = f32(index) / rules.count;
    let even = mix(depths.x, depths.y, share);
    let near = max(depths.x, depths.y / 500.0);
    return select(even, mix(even, near * pow(depths.y / near, share), rules.split_weight), rules.split_weight > 0.0);
}

// The depths between which the slice before `index` gives way to it.
fn handover_to(depths: vec2f, index: u32) -> vec2f {
    let end = split_at(depths, index);
    return vec2f(mix(end, split_at(depths, max(index, 1u) - 1u), rules.blend_share), end);
}

fn unit_axes(map: SciaraMap) -> mat3x3f {
    return sciara_axes(map.map_from_local) * (1.0 / sciara_texels_per_unit(map.map_from_local));
}
