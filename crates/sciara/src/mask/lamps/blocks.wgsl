// Where a block's lamps are in `near`.

const NEAR_BLOCK = 32u;

fn blocks() -> vec2u {
    return (sciara_frame.size + NEAR_BLOCK - 1u) / NEAR_BLOCK;
}

fn near_words() -> u32 {
    return arrayLength(&near) / (blocks().x * blocks().y);
}

fn first_near_word(block: vec2u) -> u32 {
    return (block.y * blocks().x + block.x) * near_words();
}

// How far past a lamp's range a pixel this far from the origin is still worked out. The point that
// a host asks for is not quite the depth buffer's, and may be within it.
fn slack_of(distance: f32) -> f32 {
    return 2.0 * select(1.0, distance, sciara_frame.perspective != 0u) / sciara_frame.texels_per_depth;
}
