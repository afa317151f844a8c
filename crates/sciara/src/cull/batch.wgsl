// What culling hands on: a run of one caster's clusters, and the levels of one sun to draw it on.

struct Batch {
    caster: u32,
    // The address of the first cluster's node.
    cluster: u32,
    // A bit for each of the sun's levels.
    levels: u32,
    sun: u32,
    count: u32,
    // Whether its clusters go on together, unculled, because their list is full.
    whole: bool,
}

fn pack_batch(batch: Batch) -> vec4u {
    return vec4u(batch.caster, batch.cluster, batch.levels, batch.sun | (batch.count << 8u) | (u32(batch.whole) << 16u));
}

fn unpack_batch(item: vec4u) -> Batch {
    return Batch(item.x, item.y, item.z, item.w & 255u, (item.w >> 8u) & 255u, item.w >> 16u != 0u);
}

fn light_from_mesh(caster: Caster, sun: u32) -> mat4x3f {
    return frame.suns[sun].light_from_local * placement(caster, frame.cell, frame.fraction);
}

fn lowest_level(sun: u32, mask: u32) -> i32 {
    return i32(sun * SCIARA_LEVELS_PER_SUN + firstTrailingBit(mask));
}

// The texels between two points of a level that may be stale.
fn stale_texels_between(level: i32, low: vec2f, high: vec2f) -> Rect {
    let limit = stale_levels.texels[level];
    return texels_between(low, high, Rect(limit.xy, limit.zw));
}
