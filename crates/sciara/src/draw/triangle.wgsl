// A triangle as linear functions of a texel's position (Pineda 1988), which both rasterisers use.
// `parallel.wgsl` makes them for a sun, and `perspective.wgsl` for a lamp.

// Edges are moved out by this many texels, so that rounding opens no crack between triangles.
const OVERLAP = 1.0 / 256.0;

struct Triangle {
    corners: mat3x3f,
    // What its `Holes` are found from, at each corner.
    coverage: mat3x3f,
    // How far its position may be off.
    rounding: f32,
}

// Multiply either by (x, y, 1), in texels from the one that they were made for.
struct Planes {
    // The distance inside each edge, then the height.
    shape: mat3x4f,
    coverage: mat3x3f,
}

// The whole numbers in `limit` for which `slope × number + value` is nowhere negative.
fn range_inside(slope: vec3f, value: vec3f, limit: vec2i) -> vec2i {
    let rising = slope >= vec3f(0.0);
    let crossing = -value / select(min(slope, vec3f(-1e-12)), max(slope, vec3f(1e-12)), rising);
    let ends = vec2f(limit);
    let low = select(vec3f(ends.x), crossing, rising);
    let high = select(crossing, vec3f(ends.y), rising);
    return vec2i(
        i32(clamp(ceil(max(low.x, max(low.y, low.z))), ends.x, ends.y + 1.0)),
        i32(clamp(floor(min(high.x, min(high.y, high.z))), ends.x - 1.0, ends.y)),
    );
}

// Cuts off the columns of `texels` that lie wholly outside an edge.
fn trim_columns(shape: mat3x4f, texels: Rect) -> Rect {
    let best = shape[2] + max(shape[1] * f32(texels.low.y), shape[1] * f32(texels.high.y));
    let columns = range_inside(shape[0].xyz, best.xyz, vec2i(texels.low.x, texels.high.x));
    return Rect(vec2i(columns.x, texels.low.y), vec2i(columns.y, texels.high.y));
}

fn trim_rows(shape: mat3x4f, texels: Rect) -> Rect {
    let turned = trim_columns(mat3x4f(shape[1], shape[0], shape[2]), Rect(texels.low.yx, texels.high.yx));
    return Rect(turned.low.yx, turned.high.yx);
}
