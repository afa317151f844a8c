// A scanline rasteriser. It keeps the greatest height at each texel's centre.
//
// Heights are positive floats, whose bits are in the same order as their values, so `atomicMax`
// is the depth test.

// Spans reach this many texels past their ends, so that rounding opens no crack between triangles.
const OVERLAP = 1.0 / 256.0;
// A few float steps: what a transformed coordinate can be off by, for each unit of its terms.
const ROUNDING = 1.0 / 4194304.0;
// The steepest slope that rounding is allowed for.
const STEEPEST = 64.0;

// Corners are in order of y, so that two triangles work out a shared edge alike.
struct Triangle {
    corners: mat3x3f,
    // (u, v, alpha) at each corner.
    coverage: mat3x3f,
    // How far its position may be off.
    rounding: f32,
}

struct Cutout {
    enabled: bool,
    image: AlphaImage,
    cutoff: f32,
}

fn cutout_of(caster: Caster) -> Cutout {
    return Cutout(caster.alpha_image != 0u, alpha_image(caster.alpha_image), caster.cutoff);
}

// A triangle in light space, sunk by its rounding error so that it cannot shadow itself.
fn load_triangle(transform: mat4x3f, cluster: Node, number: u32, cutout: bool) -> Triangle {
    let addresses = vertex_addresses(cluster, number, cutout);
    var a = vec4f(transform * vec4f(vertex_word(addresses.x), 1.0), 0.0);
    var b = vec4f(transform * vec4f(vertex_word(addresses.y), 1.0), 1.0);
    var c = vec4f(transform * vec4f(vertex_word(addresses.z), 1.0), 2.0);
    order_by_y(&a, &b);
    order_by_y(&b, &c);
    order_by_y(&a, &b);

    var coverage: mat3x3f;
    if cutout {
        coverage = mat3x3f(
            vertex_word(addresses[u32(a.w)] + 1u),
            vertex_word(addresses[u32(b.w)] + 1u),
            vertex_word(addresses[u32(c.w)] + 1u),
        );
    }
    let rounding = ROUNDING * length(magnitude(transform, cluster.box));
    let normal = abs(cross(b.xyz - a.xyz, c.xyz - a.xyz));
    let slope = min(max(normal.x, normal.y) / max(normal.z, 1e-30), STEEPEST);
    let sink = vec3f(0.0, 0.0, rounding * (1.0 + slope));
    return Triangle(mat3x3f(a.xyz - sink, b.xyz - sink, c.xyz - sink), coverage, rounding);
}

fn order_by_y(first: ptr<function, vec4f>, second: ptr<function, vec4f>) {
    let swap = (*second).y < (*first).y;
    let lower = select(*first, *second, swap);
    *second = select(*second, *first, swap);
    *first = lower;
}

fn in_level(triangle: Triangle, level: i32) -> Triangle {
    let level_from_light = levels[level].level_from_light;
    let offset = level_from_light.xyz;
    let corners = triangle.corners * level_from_light.w + mat3x3f(offset, offset, offset);
    return Triangle(corners, triangle.coverage, triangle.rounding * level_from_light.w + OVERLAP);
}

// The stale texels that a triangle's bounding box holds.
fn texels_under(triangle: Triangle, level: i32) -> Rect {
    let x = transpose(triangle.corners)[0];
    let low = vec2f(min(x[0], min(x[1], x[2])) - triangle.rounding, triangle.corners[0].y);
    let high = vec2f(max(x[0], max(x[1], x[2])) + triangle.rounding, triangle.corners[2].y);
    return stale_texels_between(level, low, high);
}

// A value at both ends of a row: on the long edge, then on whichever short one the row crosses.
fn row_ends(values: mat3x3f, along: vec2f, upper: bool) -> mat2x3f {
    let start = select(values[0], values[1], upper);
    let end = select(values[1], values[2], upper);
    return mat2x3f(values[0] + (values[2] - values[0]) * along.x, start + (end - start) * along.y);
}

fn raise(slot: u32, texel: vec2i, height: f32) {
    let address = 4u * sciara_quad_address(slot, texel) + u32(((texel.x & 1) << 1u) | (texel.y & 1));
    let bits = bitcast<u32>(max(height, 0.0));
    if atomicLoad(&pool[address]) < bits {
        atomicMax(&pool[address], bits);
    }
}

// Draws every `step`-th row of `texels`, which must lie in one page and within the triangle's rows.
fn draw_rows(triangle: Triangle, cutout: Cutout, slot: u32, texels: Rect, step: i32) {
    let y = transpose(triangle.corners)[1];
    for (var row = texels.low.y; row <= texels.high.y; row += step) {
        let centre = f32(row) + 0.5;
        let upper = centre >= y[1];
        let starts = vec2f(y[0], select(y[0], y[1], upper));
        let along = (centre - starts) / max(vec2f(y[2], select(y[1], y[2], upper)) - starts, vec2f(1e-20));
        let ends = row_ends(triangle.corners, along, upper);
        let run = ends[1] - ends[0];
        let low = min(ends[0].x, ends[1].x) - triangle.rounding;
        let high = max(ends[0].x, ends[1].x) + triangle.rounding;
        let span = texels_between(vec2f(low), vec2f(high), texels);
        let per_texel = select(1.0 / run.x, 0.0, abs(run.x) < 1e-20);

        if cutout.enabled {
            let coverage = row_ends(triangle.coverage, along, upper);
            for (var x = span.low.x; x <= span.high.x; x++) {
                let across = saturate((f32(x) + 0.5 - ends[0].x) * per_texel);
                let here = coverage[0] + (coverage[1] - coverage[0]) * across;
                if here.z * alpha_at(cutout.image, here.xy) >= cutout.cutoff {
                    raise(slot, vec2i(x, row), ends[0].z + run.z * across);
                }
            }
        } else {
            for (var x = span.low.x; x <= span.high.x; x++) {
                raise(slot, vec2i(x, row), ends[0].z + run.z * saturate((f32(x) + 0.5 - ends[0].x) * per_texel));
            }
        }
    }
}
