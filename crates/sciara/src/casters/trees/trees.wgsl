// How the trees lie in the heap. Each box says how many words on it ends, which is where a ray that
// misses it goes next.
//
// A tree of casters has boxes of two words, from the *anchor*: the lowest corner with that length, then
// the highest. With that a caster's box has the address of its mesh's tree, and its record follows,
// with the end of that tree for a version, and then the columns of its transform's inverse. The last
// box leads to the next tree, or to address 0.
//
// A mesh's tree has a word for each node. A box is its corners on a grid, in 16 bits each, and its
// length. A triangle is where its vertices are from the start of the mesh, and 0.

// Where a ray starts: for all casters, for all but the rigid opaque ones, and for the translucent ones.
const TREES = 18u;
const ANCHOR = TREES + 1u;
const CASTER_WORDS = 5u;
const GRID_REACH = 32000f;
const GRID_MIDDLE = 32768.0;

// Steps of the grid for each of a mesh's units, from half the size of its box.
fn grid_scale(half: vec3f) -> vec3f {
    return GRID_REACH / max(half, vec3f(1e-3 * max(max(half.x, half.y), max(half.z, 1e-20))));
}
