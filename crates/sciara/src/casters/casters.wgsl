// The caster store. A kernel declares `casters: array<Caster>` and `geometry: array<vec4u>`.
//
// A mesh is a chain of levels of detail. Each is a node, a link to the next, and its clusters'
// nodes. A cluster's data is its triangles, three vertex numbers of a byte each, then its vertices.

const CLUSTER_TRIANGLES = 64u;
const JOB_CLUSTERS = 32u;
const NODE_WORDS = 2u;

struct Caster {
    // The rows of `world_from_mesh`. The translation is `cell` plus their last column.
    rows: mat3x4f,
    cell: vec3i,
    version: u32,
    // Addresses in `geometry`: 0 for a caster that is not drawn, and 0 for an opaque one.
    mesh: u32,
    alpha_image: u32,
    cutoff: f32,
    // Its layer in the low half, and its mask in the high one.
    layer_and_mask: u32,
}

fn layer_of(caster: Caster) -> u32 {
    return caster.layer_and_mask & 0xffffu;
}

fn casts_for(layer_and_mask: u32, group: u32) -> bool {
    return ((layer_and_mask >> 16u) & caster_mask_of(group)) != 0u;
}

struct Node {
    // The centre of its box, and half its size.
    box: mat2x3f,
    count: u32,
    contents: u32,
}

fn node_at(address: u32) -> Node {
    let first = geometry[address];
    let second = geometry[address + 1u];
    return Node(mat2x3f(bitcast<vec3f>(first.xyz), bitcast<vec3f>(second.xyz)), first.w, address + second.w);
}

struct Simpler {
    // 0 if there is none.
    address: u32,
    // How far it strays from the mesh.
    error: f32,
}

// The level of detail after the one at `address`.
fn simpler_than(address: u32) -> Simpler {
    let link = geometry[address + NODE_WORDS];
    return Simpler(select(0u, address + link.x, link.x != 0u), bitcast<f32>(link.y));
}

// The addresses of a triangle's vertices: a position, then for a cutout (u, v, alpha).
fn vertex_addresses(cluster: Node, triangle: u32, cutout: bool) -> vec3u {
    let numbers = vec3u(geometry[cluster.contents + triangle / 4u][triangle % 4u]) >> vec3u(0u, 8u, 16u);
    return cluster.contents + (cluster.count + 3u) / 4u + (numbers & vec3u(255u)) * select(1u, 2u, cutout);
}

fn vertex_word(address: u32) -> vec3f {
    return bitcast<vec3f>(geometry[address].xyz);
}

// Into a space with the world's axes and this origin.
fn placement(caster: Caster, origin: Origin) -> mat4x3f {
    let columns = transpose(caster.rows);
    return mat4x3f(columns[0], columns[1], columns[2], vec3f(caster.cell - origin.cell) + (columns[3] - origin.fraction));
}

// The size of the terms that transforming a box adds up. Rounding scales with it.
fn magnitude(transform: mat4x3f, box: mat2x3f) -> f32 {
    let sizes = mat4x3f(abs(transform[0]), abs(transform[1]), abs(transform[2]), abs(transform[3]));
    return length(sizes * vec4f(abs(box[0]) + box[1], 1.0));
}

// Allows for more than the rounding of this transform, and of the same one on a vertex.
fn turn_box(transform: mat4x3f, box: mat2x3f) -> TurnedBox {
    let arms = mat3x3f(transform[0] * box[1].x, transform[1] * box[1].y, transform[2] * box[1].z);
    return TurnedBox(transform * vec4f(box[0], 1.0), arms, 1e-6 * magnitude(transform, box));
}
