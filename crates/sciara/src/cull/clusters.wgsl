// Culls each job's clusters, with a team of threads to a job.

@group(0) @binding(7) var<storage> jobs: Queue;
// Items are batches, and the tally counts their triangles.
@group(0) @binding(8) var<storage, read_write> output: QueueWriter;

const OUTPUT_ITEMS_PER_GROUP = 2u;
const TEAM = 8u;

@compute @workgroup_size(TEAM, 8)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let index = queue_group(group) * 8u + thread.y;
    if index >= jobs.count {
        return;
    }
    let job = unpack_batch(jobs.items[index]);
    if job.whole && thread.x == 0u {
        output.items[reserve(1u)] = pack_batch(job);
        atomicStore(&output.overflowed, 1u);
    }
    let light = stale_group(job.light, job.layer).x;
    let caster = casters[job.caster];
    let transform = placement(caster, origin_of(light));
    var triangles = 0u;
    for (var number = thread.x; number < job.count; number += TEAM) {
        let address = job.cluster + number * NODE_WORDS;
        let cluster = node_at(address);
        let touched = levels_touched(light, job.layer, select(job.levels, 0u, job.whole), box_of(caster, transform, cluster));
        if touched != 0u {
            output.items[reserve(1u)] = pack_batch(Batch(job.caster, address, touched, job.light, job.layer, 1u, false, 0u));
        }
        triangles += select(0u, cluster.count, touched != 0u || job.whole);
    }
    if triangles != 0u {
        atomicAdd(&output.tally, triangles);
    }
}
