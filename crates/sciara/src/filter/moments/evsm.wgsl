fn sciara_warp(depth: f32, tuning: vec4f) -> vec4f {
    let exponent = tuning.z;
    let warped = vec2f(1.0, -1.0) * exp(vec2f(1.0, -1.0) * exponent * depth);
    return warped.xxyy * vec4f(1.0, warped.x, 1.0, warped.y);
}

fn sciara_solve(moments: vec4f, depth: f32, deviation: f32, tuning: vec4f) -> f32 {
    let least_spread = tuning.y;
    let exponent = tuning.z;
    // The negative warp puts a plane behind its own mean, by this much.
    let nearer = max(depth - 0.5 * exponent * deviation * deviation, -1.0);
    // In units of the receiver's own warped depth, which keeps every square within an f32.
    let per_warped = exp(exponent * vec2f(-depth, nearer));
    let means = clamp(moments.xz * per_warped, vec2f(-1e15), vec2f(1e15));
    let squares = min(moments.yw * per_warped, 1e30 / max(per_warped, vec2f(1.0))) * per_warped;
    // A spread of depths around the mean, as the warp stretches it there.
    let spreads = least_spread * exponent * means;
    let least_variances = spreads * spreads;
    let positive = sciara_chebyshev(vec2f(means.x, squares.x), 1.0, least_variances.x);
    if !SCIARA_BOTH_WARPS {
        return positive;
    }
    return min(positive, sciara_chebyshev(vec2f(means.y, squares.y), -1.0, least_variances.y));
}
