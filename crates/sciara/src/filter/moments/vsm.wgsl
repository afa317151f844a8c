fn sciara_warp(depth: f32, tuning: vec4f) -> vec4f {
    return vec4f(depth, depth * depth, 0.0, 0.0);
}

// A plane is at its own mean, so it needs no bias for its slope.
fn sciara_solve(moments: vec4f, depth: f32, deviation: f32, tuning: vec4f) -> f32 {
    let least_variance = tuning.y;
    return sciara_chebyshev(moments.xy, depth, least_variance);
}
