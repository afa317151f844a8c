// The large triangles of each slot of the pool, in linked lists.
//
// A slot has a list for opaque triangles and one for cutouts. A list is a count and many chains,
// filled in turn, so that each thread of a workgroup can follow one and none needs sorting.

const CHAINS = 128u;
const LIST_WORDS = CHAINS + 1u;

// Where a list's count is. The heads of its chains follow.
fn list_address(slot: u32, cutout: bool) -> u32 {
    return (2u * (slot - 1u) + u32(cutout)) * LIST_WORDS;
}

// A large triangle on one row of pages. Binning makes it a link of one page's list.
struct Piece {
    caster: u32,
    cluster: u32,
    triangle: u32,
    level: i32,
    layer: u32,
    row: i32,
    // Its batch until it is binned, and then the next link.
    next: u32,
}

fn pack_piece(piece: Piece) -> vec4u {
    let small = vec4u(piece.triangle, piece.layer, u32(piece.row), u32(piece.level)) << vec4u(0u, 6u, 7u, 15u);
    return vec4u(piece.caster, piece.cluster, small.x | small.y | small.z | small.w, piece.next);
}

fn unpack_piece(item: vec4u) -> Piece {
    return Piece(item.x, item.y, item.z & 63u, i32(item.z >> 15u), (item.z >> 6u) & 1u, i32((item.z >> 7u) & 255u), item.w);
}
