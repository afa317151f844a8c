// A triangle as linear functions of a texel's position (Pineda 1988), which both rasterisers use.
// `parallel.wgsl` makes them for a sun, and `perspective.wgsl` for a lamp.

// Edges are moved out by this many texels, so that rounding opens no crack between triangles.
const OVERLAP = 1.0 / 256.0;
// A few float steps: what a transformed coordinate can be off by, for each unit of its terms.
const ROUNDING = 1.0 / 4194304.0;

struct Triangle {
    corners: mat3x3f,
    // (u, v, alpha) at each corner.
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

// A triangle in its light's local space.
fn load_triangle(local_from_mesh: mat4x3f, cluster: Node, number: u32, cutout: bool) -> Triangle {
    let at = vertex_addresses(cluster, number, cutout);
    let corners = local_from_mesh * mat3x4f(vec4f(vertex_word(at.x), 1.0), vec4f(vertex_word(at.y), 1.0), vec4f(vertex_word(at.z), 1.0));
    var coverage: mat3x3f;
    if cutout {
        coverage = mat3x3f(vertex_word(at.x + 1u), vertex_word(at.y + 1u), vertex_word(at.z + 1u));
    }
    return Triangle(corners, coverage, ROUNDING * magnitude(local_from_mesh, cluster.box));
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
