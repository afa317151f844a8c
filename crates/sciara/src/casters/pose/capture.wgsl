// Copies a cluster's positions from the host's buffer, and fits its box to them.

@group(0) @binding(4) var<storage> positions: array<f32>;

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
        let number = mesh[address].w;
        let at = posed.first + (number & ~LAST_VERTEX) * posed.stride;
        var position = vec3f(positions[at], positions[at + 1u], positions[at + 2u]);
        if is_in_bounds(position) {
            extent = Extent(min(extent.low, position), extent.hash, max(extent.high, position));
        } else {
            position = vec3f(ABSENT);
        }
        extent.hash = hash_with(extent.hash, vec4u(bitcast<vec3u>(position), 1u));
        store(posed, address, position);
        if number >= LAST_VERTEX {
            break;
        }
    }
    store_box(posed, node, extent);
    extents[id.y * root.count + id.x] = extent;
}
