// A lamp's height as a depth, from the lamp to its reach.
fn sciara_depth(height: f32, heights: vec2f) -> f32 {
    return 2.0 / max(height, 1.0) - 1.0;
}
