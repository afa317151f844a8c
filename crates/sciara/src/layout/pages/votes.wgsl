// How much a page is wanted. The pool goes to the pages with the most votes.

// One sample's vote for a page whose texels are just as wide as it wants.
const PIXEL_VOTE = 16u;
// The lowest bit of a page's votes: set unless it would only add detail finer than a pixel.
const NEEDED = 1u;
// A page that is not needed is not worth drawing for fewer votes than this.
const LEAST_VOTES = 48u * PIXEL_VOTE;

const PRIORITIES = 1024u;

// The logarithm of a page's votes, in steps of 2%, or 0 if it is not wanted.
fn priority_of(votes: u32) -> u32 {
    let steps = (bitcast<u32>(f32(votes)) - bitcast<u32>(1.0)) >> 18u;
    return select(0u, clamp(steps, 1u, PRIORITIES - 1u), votes >= LEAST_VOTES || (votes & NEEDED) != 0u);
}

struct Requests {
    // For each sun, the coarsest level above its top one that a pixel's penumbra needs, or 0.
    widest_levels: array<atomic<i32>, SCIARA_MAX_SUNS>,
    // For each page: the tiles that pixels fall in, and their votes.
    pages: array<array<atomic<u32>, 2>>,
}
