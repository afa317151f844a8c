// For the kernels that take a batch: the posed casters that share a mesh and a buffer.

struct Posed {
    // The address of its own copy of the mesh.
    copy: u32,
    // Where its positions are in the host's buffer, in floats.
    first: u32,
    stride: u32,
    vertex_words: u32,
    // The address of its own copy of the mesh's tree, if it has one.
    tree: u32,
    tree_words: u32,
}

// A box, and a hash of the positions in it.
struct Extent {
    low: vec3f,
    hash: u32,
    high: vec3f,
}

const NO_EXTENT = Extent(vec3f(ABSENT), 0u, vec3f(-ABSENT));
const THREADS = 64u;

// The mesh at rest, and then any tree. A kernel cannot read the texture that it writes.
@group(0) @binding(0) var<storage> mesh: array<vec4u>;
@group(0) @binding(1) var<storage> batch: array<Posed>;
// For each cluster of each caster, and then for the spans of their trees.
@group(0) @binding(2) var<storage, read_write> extents: array<Extent>;
@group(0) @binding(3) var geometry: texture_storage_2d<rgba32uint, write>;

fn word_at(address: u32) -> vec4u {
    return mesh[address];
}

fn joined(a: Extent, b: Extent) -> Extent {
    return Extent(min(a.low, b.low), a.hash + b.hash, max(a.high, b.high));
}

// Replaces the first three numbers of a word of the copy.
fn store(posed: Posed, address: u32, xyz: vec3f) {
    textureStore(geometry, texel_of_word(posed.copy + address), vec4u(bitcast<vec3u>(xyz), mesh[address].w));
}

// A node with no vertex left gets an empty box at the origin.
fn store_box(posed: Posed, address: u32, extent: Extent) {
    let low = select(extent.low, vec3f(0.0), extent.low > extent.high);
    let high = select(extent.high, vec3f(0.0), extent.low > extent.high);
    store(posed, address, 0.5 * (low + high));
    store(posed, address + 1u, 0.5 * (high - low));
}
