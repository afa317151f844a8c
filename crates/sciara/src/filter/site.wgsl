// A point on one map or level, as the classic filters take it. Lengths are in texels.

struct SciaraSite {
    map: i32,
    // Where it is in the texture, and the height that a blocker must be above.
    at: vec3f,
    // How that height rises with a step in x and y, and the least that it rises with a step any way.
    slope: vec2f,
    cone: f32,
    // The heights of the map's far side and its near side.
    heights: vec2f,
    // From the heights in the texture to these.
    scale: f32,
    // A penumbra's radius for each unit of gap, and the greatest gap that there can be.
    spread: f32,
    headroom: f32,
    // About how wide its pixel is.
    footprint: f32,
    // From 0 to 1, and unlike that of the pixels around.
    noise: f32,
}

// Interleaved gradient noise (Jimenez 2014).
fn sciara_noise(frag_coord: vec2f) -> f32 {
    return fract(52.9829189 * fract(dot(floor(frag_coord), vec2f(0.06711056, 0.00583715))));
}

// Of any length, however small. Zero stays zero.
fn sciara_unit(direction: vec3f) -> vec3f {
    let scaled = direction / max(max(abs(direction.x), abs(direction.y)), max(abs(direction.z), 1e-37));
    return scaled * inverseSqrt(max(dot(scaled, scaled), 1e-30));
}

// A slanted pixel is long and narrow; this is the side of a square as large.
fn sciara_pixel_width(local: vec3f, normal: vec3f) -> f32 {
    let perspective = sciara_frame.perspective != 0u;
    let pixel = length(sciara_frame.pixel_steps[0]) * select(1.0, length(local), perspective);
    let facing = abs(dot(sciara_unit(normal), select(sciara_frame.forward, sciara_unit(local), perspective)));
    return pixel * inverseSqrt(select(max(facing, 1e-3), 1.0, all(normal == vec3f(0.0))));
}

fn sciara_site(sun: SciaraSun, map: i32, rows: mat3x4f, heights: vec2f, local: vec3f, normal: vec3f, noise: f32) -> SciaraSite {
    let texels_per_unit = sciara_texels_per_unit(rows);
    let unit_normal = sciara_unit(normal);
    let footprint = sciara_pixel_width(local, normal) * texels_per_unit;
    let headroom = (sun.top - dot(sun.towards, local)) * texels_per_unit;
    let site = SciaraSite(map, sciara_in_level(rows, local), vec2f(0.0), 0.0, heights, 1.0, sun.spread, headroom, footprint, noise);
    return sciara_biased(site, unit_normal * sciara_axes(rows) / texels_per_unit);
}
