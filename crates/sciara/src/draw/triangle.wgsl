// A triangle as linear functions of a texel's position (Pineda 1988), which both rasterisers use.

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

// A triangle in local space.
fn load_triangle(local_from_mesh: mat4x3f, cluster: Node, number: u32, cutout: bool) -> Triangle {
    let at = vertex_addresses(cluster, number, cutout);
    let corners = local_from_mesh * mat3x4f(vec4f(vertex_word(at.x), 1.0), vec4f(vertex_word(at.y), 1.0), vec4f(vertex_word(at.z), 1.0));
    var coverage: mat3x3f;
    if cutout {
        coverage = mat3x3f(vertex_word(at.x + 1u), vertex_word(at.y + 1u), vertex_word(at.z + 1u));
    }
    return Triangle(corners, coverage, ROUNDING * magnitude(local_from_mesh, cluster.box));
}

fn in_level(triangle: Triangle, level: i32) -> Triangle {
    let rows = levels[level].level_from_local;
    let local = triangle.corners;
    let corners = mat3x3f(sciara_in_level(rows, local[0]), sciara_in_level(rows, local[1]), sciara_in_level(rows, local[2]));
    return Triangle(corners, triangle.coverage, triangle.rounding * sciara_texels_per_unit(rows) + OVERLAP);
}

// Positive if its corners run anticlockwise as the light sees them.
fn twice_area(triangle: Triangle) -> f32 {
    return cross(triangle.corners[1] - triangle.corners[0], triangle.corners[2] - triangle.corners[0]).z;
}

// The texels of `limit` in a triangle's bounding box.
fn texels_under(triangle: Triangle, limit: Rect) -> Rect {
    let low = min(triangle.corners[0], min(triangle.corners[1], triangle.corners[2]));
    let high = max(triangle.corners[0], max(triangle.corners[1], triangle.corners[2]));
    return texels_between(low.xy - triangle.rounding, high.xy + triangle.rounding, limit);
}

fn planes_of(triangle: Triangle, origin: vec2i) -> Planes {
    let axes = transpose(triangle.corners);
    let x = axes[0] - (f32(origin.x) + 0.5);
    let y = axes[1] - (f32(origin.y) + 0.5);
    let run = mat2x3f(axes[0].yzx - axes[0], axes[1].yzx - axes[1]);
    let per_length = inverseSqrt(max(run[0] * run[0] + run[1] * run[1], vec3f(1e-24)));
    let unit = mat2x3f(run[0] * per_length, run[1] * per_length);
    let left_of = mat3x3f(-unit[1], unit[0], unit[1] * x - unit[0] * y);
    let along = mat3x3f(unit[0] * per_length, unit[1] * per_length, -(unit[0] * x + unit[1] * y) * per_length);

    // Values are interpolated along the longest edge and then out to the apex. Unlike a cross
    // product, that stays precise for a sliver a million texels long.
    let shorter = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), per_length.x <= per_length.y);
    let start = select(vec3f(shorter, 0.0), vec3f(0.0, 0.0, 1.0), per_length.z < min(per_length.x, per_length.y));
    let apex = vec3f(dot(x, start.yzx), dot(y, start.yzx), 1.0);
    let width = dot(start * left_of, apex);
    let side = select(-1.0, 1.0, width >= 0.0);
    let to_apex = start * left_of * (side / max(abs(width), 1e-9));
    let to_end = start * along;

    let values = mat3x4f(vec4f(triangle.coverage[0], axes[2][0]), vec4f(triangle.coverage[1], axes[2][1]), vec4f(triangle.coverage[2], axes[2][2]));
    let first = values * start;
    let rise = values * start.zxy - first;
    let bulge = values * start.yzx - first - rise * dot(to_end, apex);
    let per_x = rise * to_end.x + bulge * to_apex.x;
    let per_y = rise * to_end.y + bulge * to_apex.y;
    let here = first + rise * to_end.z + bulge * to_apex.z;

    // Sunk by its rounding error, so that it cannot shadow itself.
    let sunk = triangle.rounding * (1.0 + abs(per_x.w) + abs(per_y.w));
    let height = here.w - sunk - frame.caster_slope * max(abs(per_x.w), abs(per_y.w));
    return Planes(
        mat3x4f(vec4f(side * left_of[0], per_x.w), vec4f(side * left_of[1], per_y.w), vec4f(side * left_of[2] + triangle.rounding, height)),
        mat3x3f(per_x.xyz, per_y.xyz, here.xyz),
    );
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
