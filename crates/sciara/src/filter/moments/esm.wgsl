fn sciara_power(depth: f32, tuning: vec4f) -> f32 {
    let exponent = tuning.y;
    return exponent * (0.5 + 0.5 * depth);
}

fn sciara_warp(depth: f32, tuning: vec4f) -> vec4f {
    return vec4f(exp(sciara_power(depth, tuning)), 0.0, 0.0, 0.0);
}

// The mean of a convex function is above its value at the mean, so a plane stays lit.
fn sciara_solve(moments: vec4f, depth: f32, deviation: f32, tuning: vec4f) -> f32 {
    // Not one over the other: a GPU may divide by a reciprocal, which would underflow.
    return saturate(exp(log(moments.x) - sciara_power(depth, tuning)));
}
