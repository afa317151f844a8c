// Culls whole casters, and cuts the survivors into jobs of a few clusters.

@group(0) @binding(0) var<uniform> frame: SciaraFrame;
@group(0) @binding(1) var<uniform> levels: array<SciaraLevel, SCIARA_MAX_LEVELS>;
@group(0) @binding(2) var<uniform> stale_levels: StaleLevels;
@group(0) @binding(3) var<storage> casters: array<Caster>;
@group(0) @binding(4) var<storage> geometry: array<vec4u>;
@group(0) @binding(5) var<storage> table: array<u32>;
@group(0) @binding(6) var<storage> stale: array<StalePage>;
@group(0) @binding(7) var<storage> drawn: array<Drawn>;
// Items are batches, and the tally counts their clusters. There is room for every possible job.
@group(0) @binding(8) var<storage, read_write> output: QueueWriter;

const OUTPUT_ITEMS_PER_GROUP = 8u;
// The next list has room for this many clusters by themselves, and for every job whole.
const MOST_SINGLE_CLUSTERS = 65536u;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    let sun = group.y;
    let caster = casters[min(id.x, frame.caster_count - 1u)];
    if id.x >= frame.caster_count || caster.mesh == 0u {
        return;
    }
    let mesh = node_at(caster.mesh);
    let layer = drawn[id.x].history % LAYERS;
    let box = turn_box(placement(caster, frame.cell, frame.fraction), mesh.box);
    let touched = levels_touched(sun, layer, stale_levels.masks[layer][sun], box);
    if touched == 0u {
        return;
    }
    let before = atomicAdd(&output.tally, mesh.count);
    let place = reserve((mesh.count + JOB_CLUSTERS - 1u) / JOB_CLUSTERS);
    for (var first = 0u; first < mesh.count; first += JOB_CLUSTERS) {
        let count = min(mesh.count - first, JOB_CLUSTERS);
        let whole = before + first + count > MOST_SINGLE_CLUSTERS;
        output.items[place + first / JOB_CLUSTERS] = pack_batch(Batch(id.x, mesh.contents + first * NODE_WORDS, touched, sun, layer, count, whole));
    }
}
