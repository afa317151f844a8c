// The atlas's summaries. Level n has one for each square of 2ⁿ tiles across.

const SCIARA_COARSEST = 3i;
// The share of its height by which a flat tile may stray from a plane. It is little more than rounding.
const SCIARA_ATLAS_FLAT = 1e-5;

// Where a square is, in a pyramid that is `side` high. The coarser levels lie to the right of the first.
fn sciara_square_at(side: u32, level: u32, square: vec2i) -> vec2u {
    let corner = select(vec2u(0u), vec2u(side, side - ((2u * side) >> level)), level > 0u);
    return corner + vec2u(clamp(square, vec2i(0), vec2i(i32(side >> level) - 1)));
}
