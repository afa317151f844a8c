// What culling hands on: a run of one caster's clusters, and the levels of one sun to draw it on.

struct Batch {
    caster: u32,
    // The address of the first cluster's node.
    cluster: u32,
    // A bit for each of the sun's levels.
    levels: u32,
    sun: u32,
    layer: u32,
    count: u32,
    // Whether its clusters go on together, unculled, because their list is full.
    whole: bool,
    // The round of drawing that it is for, from 0.
    round: u32,
}

fn pack_batch(batch: Batch) -> vec4u {
    let small = vec4u(batch.sun, batch.layer, u32(batch.whole), batch.round) << vec4u(8u, 12u, 16u, 20u);
    return vec4u(batch.caster, batch.cluster, batch.levels, batch.count | small.x | small.y | small.z | small.w);
}

fn unpack_batch(item: vec4u) -> Batch {
    let small = (vec4u(item.w) >> vec4u(8u, 12u, 16u, 20u)) & vec4u(15u);
    return Batch(item.x, item.y, item.z, small.x, small.y, item.w & 255u, small.z != 0u, small.w);
}

fn lowest_level(sun: u32, mask: u32) -> i32 {
    return i32(sun * SCIARA_LEVELS_PER_SUN + firstTrailingBit(mask));
}
