const SCIARA_ROOT_3 = 1.7320508;

// The powers, turned so that they fill 0..1 and suffer least from rounding (Peters et al. 2017).
fn sciara_warp(depth: f32, tuning: vec4f) -> vec4f {
    let square = depth * depth;
    let odd = mat2x2f(1.5, SCIARA_ROOT_3 / 2.0, -2.0, -2.0 * SCIARA_ROOT_3 / 9.0) * vec2f(depth, square * depth) + 0.5;
    let even = mat2x2f(4.0, 0.5, -4.0, 0.5) * vec2f(square, square * square);
    return vec4f(odd, even);
}

// Four moments are sharp enough to see that part of a slope is above its middle, and dim it by up to
// a fifth. A bias that cleared it would open a gap as wide as the blur, so that light is given back.
fn sciara_solve(stored: vec4f, depth: f32, deviation: f32, tuning: vec4f) -> f32 {
    let moment_bias = tuning.y;
    let square = deviation * deviation;
    let own_shadow = 0.22 * square / (square + 0.3 * moment_bias + 1e-12);
    return saturate(sciara_hamburger(stored, depth, moment_bias) / (1.0 - own_shadow));
}

// The most light that four moments allow: the Hamburger moment problem.
fn sciara_hamburger(stored: vec4f, depth: f32, moment_bias: f32) -> f32 {
    let odd = mat2x2f(-1.0 / 3.0, -0.75, SCIARA_ROOT_3, 0.75 * SCIARA_ROOT_3) * (stored.xy - 0.5);
    let even = mat2x2f(0.125, -0.125, 1.0, 1.0) * stored.zw;
    let b = mix(vec4f(odd.x, even.x, odd.y, even.y), vec4f(0.0, 0.628, 0.0, 0.628), moment_bias);

    // Solves the Hankel system for (1, depth, depth²) by Cholesky's method. The floors keep moments
    // that rounding has made impossible from dividing by zero.
    let d1 = max(b.y - b.x * b.x, 1e-9);
    let l21 = (b.z - b.x * b.y) / d1;
    let d2 = max(b.w - b.y * b.y - l21 * l21 * d1, 1e-9);
    let first = depth - b.x;
    let c2 = (depth * depth - b.y - l21 * first) / d2;
    let c1 = first / d1 - l21 * c2;
    let c0 = 1.0 - c1 * b.x - c2 * b.y;

    // The roots of c2 z² + c1 z + c0 are the other two depths that carry any weight.
    let per_c2 = 1.0 / select(c2, 1e-6, abs(c2) < 1e-6);
    let middle = -0.5 * c1 * per_c2;
    let half_gap = sqrt(max(middle * middle - c0 * per_c2, 1e-12));
    let near = middle - half_gap;
    let far = middle + half_gap;
    if far < depth {
        return saturate((near * far - b.x * (near + far) + b.y) / ((depth - near) * (depth - far)));
    }
    if near < depth {
        return saturate(1.0 - (depth * far - b.x * (depth + far) + b.y) / ((near - depth) * (near - far)));
    }
    return 1.0;
}
