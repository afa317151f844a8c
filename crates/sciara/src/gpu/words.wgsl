const WORDS_PER_ROW = 8192u;

// Where a word of a `WordTexture` is.
fn texel_of_word(address: u32) -> vec2u {
    return vec2u(address % WORDS_PER_ROW, address / WORDS_PER_ROW);
}
