// Spreads a pixel's rays over a light.

// Two axes across a unit vector, then that (Duff et al. 2017).
fn axes_around(z: vec3f) -> mat3x3f {
    let sign = select(-1.0, 1.0, z.z >= 0.0);
    let scaled = z.xy * (-1.0 / (sign + z.z));
    return mat3x3f(vec3f(1.0 + sign * z.x * scaled.x, sign * z.x * scaled.y, -sign * z.x), vec3f(z.x * scaled.y, sign + z.y * scaled.y, -z.y), z);
}

// Two numbers from 0 to 1 that any few neighbouring pixels spread evenly. Of 6,000 random lattices,
// this one left the least noise in the shadows of edges and wires.
fn jitter_of(pixel: vec2u) -> vec2f {
    return fract(mat2x2f(0.798097, 0.666068, 0.474992, 0.223571) * vec2f(pixel % 512u));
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
    // The lattice is the more even along y, so that goes along a rectangle's longer side.
    let on_rectangle = emitter.half_edges * (2.0 * select(unit, unit.yx, length(emitter.half_edges[0]) > length(emitter.half_edges[1])) - 1.0);
    let way = emitter.towards + select(on_rectangle, on_disc, is_disc);
    return vec4f(normalize(way), max(length(way) * emitter.distance - emitter.clearance, 0.0));
}
