// The negative warp puts a plane behind its own mean, the more so the steeper it is.
const SCIARA_RISE_BIAS = select(0.0, 0.25, SCIARA_BOTH_WARPS);

fn sciara_warp(depth: f32, tuning: vec4f) -> vec4f {
    let warped = vec2f(1.0, -1.0) * exp(vec2f(1.0, -1.0) * tuning.z * depth);
    return warped.xxyy * vec4f(1.0, warped.x, 1.0, warped.y);
}

fn sciara_solve(moments: vec4f, depth: f32, tuning: vec4f) -> f32 {
    // In units of the receiver's own warped depth, which keeps every square within an f32.
    let per_warped = exp(vec2f(-1.0, 1.0) * tuning.z * depth);
    let means = clamp(moments.xz * per_warped, vec2f(-1e15), vec2f(1e15));
    let squares = min(moments.yw * per_warped, 1e30 / max(per_warped, vec2f(1.0))) * per_warped;
    // A spread of depths around the mean, as the warp stretches it there.
    let spreads = tuning.y * tuning.z * means;
    let least_variances = spreads * spreads;
    let positive = sciara_chebyshev(vec2f(means.x, squares.x), 1.0, least_variances.x);
    if !SCIARA_BOTH_WARPS {
        return positive;
    }
    return min(positive, sciara_chebyshev(vec2f(means.y, squares.y), -1.0, least_variances.y));
}
