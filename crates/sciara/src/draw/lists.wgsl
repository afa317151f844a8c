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
    let bytes = vec4u(piece.triangle, u32(piece.level), piece.layer, u32(piece.row)) << vec4u(0u, 8u, 16u, 24u);
    return vec4u(piece.caster, piece.cluster, bytes.x | bytes.y | bytes.z | bytes.w, piece.next);
}

fn unpack_piece(item: vec4u) -> Piece {
    let bytes = (vec4u(item.z) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
    return Piece(item.x, item.y, bytes.x, i32(bytes.y), bytes.z, i32(bytes.w), item.w);
}
