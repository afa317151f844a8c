// Copies a cluster's positions from the host's buffer, and fits its box to them.

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let root = node_at(0u);
    if id.x >= root.count {
        return;
    }
    let posed = batch[id.y];
    let node = root.contents + id.x * NODE_WORDS;
    var extent = NO_EXTENT;
    extent.hash = id.x;
    for (var address = first_vertex(node_at(node)); ; address += posed.vertex_words) {
        let vertex = vertex_extent(posed, address);
        extent = joined(extent, vertex);
        extent.hash = hash_with(extent.hash, vec4u(bitcast<vec3u>(vertex.low), 1u));
        store(posed, address, vertex.low);
        if mesh[address].w >= LAST_VERTEX {
            break;
        }
    }
    store_box(posed, node, extent);
    extents[id.y * root.count + id.x] = extent;
}
