// Bias with nothing to set: each texel is compared with the receiver's plane at that texel's centre.

// How far above that plane a blocker must be, in texels: flat, and for each unit of slope.
const SCIARA_FLAT_BIAS = 0.75;
const SCIARA_SLOPE_BIAS = 0.25;

// A plane's rise for each step in x and y, from its normal in a level's space. Zero for no normal.
fn sciara_slope(normal: vec3f) -> vec2f {
    return -normal.xy / max(normal.z, 1e-37);
}

fn sciara_plane_bias(slope: vec2f) -> f32 {
    return SCIARA_FLAT_BIAS + SCIARA_SLOPE_BIAS * length(slope);
}
