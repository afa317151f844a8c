// Morphs and skins every instance whose pose has changed: a thread for each vertex.

struct Job {
    first_group: u32,
    vertices: u32,
    // Into `rest`.
    planes: u32,
    // Sets of four joints; 0 if it is not skinned.
    sets: u32,
    // These two are into `controls`.
    joints: u32,
    morphs: u32,
    morph_count: u32,
    // Into `posed`.
    first_vertex: u32,
}

// For each mesh, pairs of planes with a value for each vertex: positions and normals, then joints
// and weights for each set, then the changes to positions and normals for each morph target.
@group(0) @binding(0) var<storage> rest: array<vec4f>;
@group(0) @binding(1) var<storage> jobs: array<Job>;
// Three rows for each joint; and for each morph target in use, its pair of planes and its weight.
@group(0) @binding(2) var<storage> controls: array<vec4f>;
// A position and a normal.
@group(0) @binding(3) var<storage, read_write> posed: array<array<f32, 6>>;

fn job_of(group: u32) -> Job {
    var low = 0u;
    var high = arrayLength(&jobs);
    while high - low > 1u {
        let middle = (low + high) / 2u;
        let later = jobs[middle].first_group <= group;
        low = select(low, middle, later);
        high = select(middle, high, later);
    }
    return jobs[low];
}

fn pair_of(job: Job, pair: u32, vertex: u32) -> mat2x4f {
    let at = job.planes + 2u * pair * job.vertices + vertex;
    return mat2x4f(rest[at], rest[at + job.vertices]);
}

@compute @workgroup_size(GROUP_SIZE)
fn pose(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) thread: u32) {
    let group = id.y * groups.x + id.x;
    let job = job_of(group);
    let vertex = (group - job.first_group) * GROUP_SIZE + thread;
    if vertex >= job.vertices {
        return;
    }
    var shape = pair_of(job, 0u, vertex);
    for (var morph = 0u; morph < job.morph_count; morph++) {
        let control = controls[job.morphs + morph];
        shape += pair_of(job, u32(control.x), vertex) * control.y;
    }
    var rows = mat3x4f(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0) * f32(job.sets == 0u);
    for (var four = 1u; four <= job.sets; four++) {
        let influence = pair_of(job, four, vertex);
        for (var slot = 0u; slot < 4u; slot++) {
            let at = job.joints + 3u * u32(influence[0][slot]);
            rows += mat3x4f(controls[at], controls[at + 1u], controls[at + 2u]) * influence[1][slot];
        }
    }
    let position = vec4f(shape[0].xyz, 1.0) * rows;
    let turned = turn_normal(shape[1].xyz, rows);
    let normal = turned / max(length(turned), 1e-30);
    posed[job.first_vertex + vertex] = array(position.x, position.y, position.z, normal.x, normal.y, normal.z);
}
