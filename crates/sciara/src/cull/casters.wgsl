// Culls whole casters, and cuts the survivors into jobs of a few clusters.

// Items are batches, and the tally counts the clusters that go on singly. There is room for every
// possible job.
@group(0) @binding(7) var<storage, read_write> output: QueueWriter;

const OUTPUT_ITEMS_PER_GROUP = 8u;
// The next list has room for this many clusters by themselves, and for every job whole.
const MOST_SINGLE_CLUSTERS = 65536u;
// A caster on more levels than this is near, and its triangles are slow to draw.
const FEW_LEVELS = 4u;
// A level of detail serves where it strays by at most this many texels. The filter's bias is more
// than that at any slope, so it cannot shadow the full mesh.
const DETAIL_TEXELS = 0.25;

// Whether a job of `count` clusters must go on whole. Half of the room is kept for near casters.
fn is_crowded_out(count: u32, touched: u32) -> bool {
    let room = MOST_SINGLE_CLUSTERS >> u32(countOneBits(touched) <= FEW_LEVELS);
    if atomicLoad(&output.tally) + count > room {
        return true;
    }
    return atomicAdd(&output.tally, count) + count > MOST_SINGLE_CLUSTERS;
}

// At least the most that a transform stretches any direction, and no more if it does not shear.
fn stretch(transform: mat4x3f) -> f32 {
    let linear = mat3x3f(transform[0], transform[1], transform[2]);
    let products = transpose(linear) * linear;
    let sums = abs(products[0]) + abs(products[1]) + abs(products[2]);
    return sqrt(max(sums.x, max(sums.y, sums.z)));
}

// Those of a sun's `candidates` whose texels hide an error of this length.
fn levels_served(sun: u32, candidates: u32, error: f32) -> u32 {
    var served = 0u;
    for (var left = candidates; left != 0u; left &= left - 1u) {
        let texels = error * sciara_texels_per_unit(levels[lowest_level(sun, left)].level_from_local);
        served |= u32(texels < DETAIL_TEXELS) << firstTrailingBit(left);
    }
    return served;
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    let sun = group.y;
    let caster = casters[min(id.x, frame.caster_count - 1u)];
    if id.x >= frame.caster_count || caster.mesh == 0u {
        return;
    }
    let transform = placement(caster, frame.cell, frame.fraction);
    let touched = levels_touched(sun, caster.layer, stale_levels.masks[caster.layer][sun], turn_box(transform, node_at(caster.mesh).box));

    var left = touched;
    for (var address = caster.mesh; left != 0u;) {
        let detail = node_at(address);
        let simpler = simpler_than(address);
        let served = levels_served(sun, select(0u, left, simpler.address != 0u), simpler.error * stretch(transform));
        if (left & ~served) != 0u {
            let whole = is_crowded_out(detail.count, touched);
            let place = reserve((detail.count + JOB_CLUSTERS - 1u) / JOB_CLUSTERS);
            for (var first = 0u; first < detail.count; first += JOB_CLUSTERS) {
                let count = min(detail.count - first, JOB_CLUSTERS);
                let job = Batch(id.x, detail.contents + first * NODE_WORDS, left & ~served, sun, caster.layer, count, whole, 0u);
                output.items[place + first / JOB_CLUSTERS] = pack_batch(job);
            }
        }
        left &= served;
        address = simpler.address;
    }
}
