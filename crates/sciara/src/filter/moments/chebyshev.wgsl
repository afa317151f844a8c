// The most that can lie beyond `depth`, of depths with this mean and mean square.
fn sciara_chebyshev(moments: vec2f, depth: f32, least_variance: f32) -> f32 {
    let variance = max(moments.y - moments.x * moments.x, max(least_variance, 1e-37));
    let gap = max(depth - moments.x, 0.0);
    return 1.0 / (1.0 + gap * gap / variance);
}
