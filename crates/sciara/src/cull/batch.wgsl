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
}

fn pack_batch(batch: Batch) -> vec4u {
    return vec4u(batch.caster, batch.cluster, batch.levels, batch.sun | (batch.count << 8u) | (batch.layer << 16u) | (u32(batch.whole) << 24u));
}

fn unpack_batch(item: vec4u) -> Batch {
    return Batch(item.x, item.y, item.z, item.w & 255u, (item.w >> 16u) & 255u, (item.w >> 8u) & 255u, item.w >> 24u != 0u);
}

fn lowest_level(sun: u32, mask: u32) -> i32 {
    return i32(sun * SCIARA_LEVELS_PER_SUN + firstTrailingBit(mask));
}
