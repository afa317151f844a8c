// Culls whole casters, and cuts the survivors into jobs of a few clusters.

// Items are batches, and the tally counts the clusters that go on singly. `put_off_to` counts the
// jobs that have asked for room. Every possible job of a sun has some.
@group(0) @binding(7) var<storage, read_write> output: QueueWriter;

const OUTPUT_ITEMS_PER_GROUP = 8u;
// The next list has room for this many clusters by themselves, and for every job whole.
const MOST_SINGLE_CLUSTERS = 65536u;
// Jobs of one lamp each. Past this a caster gets one set of jobs, for all the lamps that are left.
const MOST_LAMP_JOBS = 49152u;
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

// Those of a group's `candidates` whose texels hide an error of this length.
fn levels_served(group: u32, candidates: u32, error: f32, box: TurnedBox) -> u32 {
    var served = 0u;
    for (var left = candidates; left != 0u; left &= left - 1u) {
        let texels = error * texels_per_unit_in(lowest_level(group, left), box);
        served |= u32(texels < DETAIL_TEXELS) << firstTrailingBit(left);
    }
    return served;
}

fn add_jobs(job: Batch, detail: Node) {
    let place = reserve((detail.count + JOB_CLUSTERS - 1u) / JOB_CLUSTERS);
    var next = job;
    for (var first = 0u; first < detail.count; first += JOB_CLUSTERS) {
        next.cluster = detail.contents + first * NODE_WORDS;
        next.count = min(detail.count - first, JOB_CLUSTERS);
        output.items[place + first / JOB_CLUSTERS] = pack_batch(next);
    }
}

// Returns whether there was room.
fn cull_for(light: u32, number: u32, caster: Caster) -> bool {
    let layer = layer_of(caster);
    let stale = stale_group(light, layer);
    let transform = placement(caster, origin_of(stale.x));
    let box = box_of(caster, transform, node_at(caster.mesh));
    let casts = is_drawn_for(caster.layer_and_mask, stale.x) && cut_of(caster, box, origin_of(stale.x)) != CUT_AWAY;
    let touched = levels_touched(stale.x, layer, select(0u, stale.y, casts), box);

    var left = touched;
    for (var address = caster.mesh; left != 0u;) {
        let detail = node_at(address);
        let simpler = simpler_than(address);
        let served = levels_served(stale.x, select(0u, left, simpler.address != 0u && !has_flag(caster, FULL_DETAIL)), simpler.error * stretch(transform), box);
        if (left & ~served) != 0u {
            let jobs = (detail.count + JOB_CLUSTERS - 1u) / JOB_CLUSTERS;
            if MANY_GROUPS && atomicAdd(&output.put_off_to, jobs) + jobs > MOST_LAMP_JOBS {
                return false;
            }
            add_jobs(Batch(number, 0u, left & ~served, light, layer, 0u, is_crowded_out(detail.count, touched), 0u), detail);
        }
        left &= served;
        address = simpler.address;
    }
    return true;
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    let caster = casters[min(id.x, frame.caster_count - 1u)];
    if id.x >= frame.caster_count || caster.mesh == 0u {
        return;
    }
    let lights = stale_groups(group.y);
    for (var light = lights.x; light < lights.y; light++) {
        if !cull_for(light, id.x, caster) {
            add_jobs(Batch(id.x, 0u, 0u, light, layer_of(caster), 0u, true, 0u), node_at(caster.mesh));
            return;
        }
    }
}
