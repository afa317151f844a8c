// What culling hands on: a run of one caster's clusters, and the levels of one light to draw it on.

struct Batch {
    caster: u32,
    // The address of the first cluster's node.
    cluster: u32,
    // A bit for each of the light's levels. 0 stands for every stale level, of this light and all
    // those after it, because their list is full.
    levels: u32,
    // For `stale_group`.
    light: u32,
    layer: u32,
    count: u32,
    // Whether its clusters go on together, unculled, because their list is full.
    whole: bool,
    // The round of drawing that it is for, from 0.
    round: u32,
}

fn pack_batch(batch: Batch) -> vec4u {
    let small = vec4u(batch.round, batch.layer, u32(batch.whole), batch.light) << vec4u(8u, 12u, 16u, 20u);
    return vec4u(batch.caster, batch.cluster, batch.levels, batch.count | small.x | small.y | small.z | small.w);
}

fn unpack_batch(item: vec4u) -> Batch {
    let small = (vec3u(item.w) >> vec3u(8u, 12u, 16u)) & vec3u(15u);
    return Batch(item.x, item.y, item.z, item.w >> 20u, small.y, item.w & 255u, small.z != 0u, small.x);
}
