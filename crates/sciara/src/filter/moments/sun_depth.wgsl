// A height as a depth in a map's box. Casters nearer than the box are flattened onto it.
fn sciara_depth(height: f32, heights: vec2f) -> f32 {
    return clamp((heights.x + heights.y - 2.0 * height) / (heights.y - heights.x), -1.0, 1.0);
}
