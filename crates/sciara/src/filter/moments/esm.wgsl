// The mean of a convex function is above its value at the mean, so a plane stays lit.
const SCIARA_RISE_BIAS = 0.0;

fn sciara_warp(depth: f32, tuning: vec4f) -> vec4f {
    return vec4f(exp(tuning.y * (0.5 + 0.5 * depth)), 0.0, 0.0, 0.0);
}

fn sciara_solve(moments: vec4f, depth: f32, tuning: vec4f) -> f32 {
    // Not one over the other: a GPU may divide by a reciprocal, which would underflow.
    return saturate(exp(log(moments.x) - tuning.y * (0.5 + 0.5 * depth)));
}
