// What a tile leaves for `blend.wgsl`: a copy of the entries that are in wide penumbrae, each in its
// own layer. In place of a header is a code for each layer, of how far it may be smoothed, or 0.

const CODE_BITS = 4u;

fn code_of_pixels(pixels: f32) -> u32 {
    return u32(clamp(2.0 * log2(max(pixels, 1.0)) - 2.0, 0.0, 15.0));
}

fn pixels_of_code(code: u32) -> f32 {
    return exp2(0.5 * f32(code) + 1.0);
}

fn code_in(codes: u32) -> u32 {
    return codes & 15u;
}
