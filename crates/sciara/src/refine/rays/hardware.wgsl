// The device's own ray queries, for the rigid opaque casters. The store's trees have the rest.

@group(0) @binding(11) var<storage> casters: array<Caster>;
// In local space. Its instances are in the order of `casters`.
@group(0) @binding(12) var rigid_casters: acceleration_structure;

fn cast_ray(ray: Ray, start: u32) -> Passage {
    let starts = word_at(TREES);
    let is_for_all = start != starts.y && start != starts.z;
    var passage = OPEN;
    if is_for_all {
        let axes = axes_around(ray.direction);
        // From a little way back, to meet the planes that are within its slack.
        let back = 16.0 * ray.slack;
        var query: ray_query;
        rayQueryInitialize(&query, rigid_casters, RayDesc(RAY_FLAG_NONE, 0xffu, 0.0, ray.length + back, ray.origin - back * ray.direction, ray.direction));
        while !is_blocked(passage) && passage.steps < MOST_STEPS && rayQueryProceed(&query) {
            let hit = rayQueryGetCandidateIntersection(&query);
            let caster = casters[hit.instance_index];
            passage.steps++;
            if casts_for(caster.layer_and_mask, ray.light) {
                let cluster = node_at(node_at(caster.mesh).contents + NODE_WORDS * (hit.primitive_index / CLUSTER_TRIANGLES));
                let vertices = vertex_addresses(caster, cluster, hit.primitive_index % CLUSTER_TRIANGLES);
                var ray_from_mesh = placement(caster, origin_of(ray.light));
                ray_from_mesh[3] -= ray.origin;
                let weights = vec3f(1.0 - hit.barycentrics.x - hit.barycentrics.y, hit.barycentrics);
                let crossing = crossing_of(vertices, corners_at(caster, ray.light, vertices), transpose(axes) * ray_from_mesh, weights, ray.side * axes);
                passage = pass_through(ray, caster, crossing, passage);
            }
        }
    }
    return trace(ray, select(start, starts.y, is_for_all), passage);
}
