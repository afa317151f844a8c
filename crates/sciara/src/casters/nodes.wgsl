// How meshes lie in the heap. A kernel supplies `word_at`.
//
// A mesh is a chain of levels of detail. Each is a node, a link to the next, and its clusters'
// nodes. A cluster's data is its triangles, three vertex numbers of a byte each, then its vertices.
// A vertex is a position with its number in the host's mesh, then for a cutout (u, v, alpha), then
// any custom values.

const CLUSTER_TRIANGLES = 64u;
const NODE_WORDS = 2u;
// Set in the number of a cluster's last vertex.
const LAST_VERTEX = 0x80000000u;
// A vertex whose x is this drops its triangles.
const ABSENT = 3e38;

struct Node {
    // The centre of its box, and half its size.
    box: mat2x3f,
    count: u32,
    contents: u32,
}

fn node_at(address: u32) -> Node {
    let first = word_at(address);
    let second = word_at(address + 1u);
    return Node(mat2x3f(bitcast<vec3f>(first.xyz), bitcast<vec3f>(second.xyz)), first.w, address + second.w);
}

fn first_vertex(cluster: Node) -> u32 {
    return cluster.contents + (cluster.count + 3u) / 4u;
}

// False for a NaN too, however the compiler treats those.
fn is_in_bounds(position: vec3f) -> bool {
    return all((bitcast<vec3u>(position) & vec3u(0x7fffffffu)) <= vec3u(bitcast<u32>(1e9f)));
}
