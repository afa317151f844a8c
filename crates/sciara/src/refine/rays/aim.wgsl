// Spreads a pixel's rays over a light.

// Two axes across a unit vector, then that (Duff et al. 2017).
fn axes_around(z: vec3f) -> mat3x3f {
    let sign = select(-1.0, 1.0, z.z >= 0.0);
    let scaled = z.xy * (-1.0 / (sign + z.z));
    return mat3x3f(vec3f(1.0 + sign * z.x * scaled.x, sign * z.x * scaled.y, -sign * z.x), vec3f(z.x * scaled.y, sign + z.y * scaled.y, -z.y), z);
}

// Two numbers from 0 to 1 that any few neighbouring pixels spread evenly (Roberts 2018).
fn jitter_of(pixel: vec2u) -> vec2f {
    return vec2f((pixel.x * vec2u(3242174889u, 2447445414u) + pixel.y * vec2u(2447445414u, 1779033704u)) >> vec2u(8u)) / 16777216.0;
}

// The direction and the length of one of `count` rays. They make a Fibonacci lattice, which on a
// disc is a sunflower, and which each pixel slides and starts at another place.
fn aim_at(emitter: SciaraEmitter, index: u32, count: u32, pixel: vec2u) -> vec4f {
    let jitter = jitter_of(pixel);
    let place = f32((index + pixel.x + 3u * pixel.y) % count);
    let unit = vec2f(fract(0.381966011 * place + jitter.x), (place + jitter.y) / f32(count));
    let angle = 6.28318531 * unit.x;
    let on_disc = axes_around(emitter.towards) * vec3f(emitter.spread * sqrt(unit.y) * vec2f(cos(angle), sin(angle)), 0.0);
    let is_disc = all(emitter.half_edges[0] == vec3f(0.0));
    let way = emitter.towards + select(emitter.half_edges * (2.0 * unit - 1.0), on_disc, is_disc);
    return vec4f(normalize(way), length(way) * emitter.distance);
}
