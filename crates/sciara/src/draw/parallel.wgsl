// A triangle on a sun's level.

alias Projected = Triangle;

// In its local space, as a direction.
fn light_of(group: u32) -> vec4f {
    return vec4f(frame.suns[group].towards, 0.0);
}

fn is_in_clearance(triangle: Triangle, group: u32) -> bool {
    return false;
}

fn project(triangle: Triangle, level: i32) -> Projected {
    let rows = levels[level].level_from_local;
    let local = triangle.corners;
    let corners = mat3x3f(sciara_in_level(rows, local[0]), sciara_in_level(rows, local[1]), sciara_in_level(rows, local[2]));
    return Triangle(corners, triangle.coverage, triangle.rounding * sciara_texels_per_unit(rows) + OVERLAP);
}

// Positive if its corners run anticlockwise as the light sees them.
fn winding(triangle: Projected) -> f32 {
    return cross(triangle.corners[1] - triangle.corners[0], triangle.corners[2] - triangle.corners[0]).z;
}

// In texels.
fn area_of(triangle: Projected) -> f32 {
    return 0.5 * abs(winding(triangle));
}

// The texels of `limit` in a triangle's bounding box.
fn texels_under(triangle: Projected, limit: Rect) -> Rect {
    let low = min(triangle.corners[0], min(triangle.corners[1], triangle.corners[2]));
    let high = max(triangle.corners[0], max(triangle.corners[1], triangle.corners[2]));
    return texels_between(low.xy - triangle.rounding, high.xy + triangle.rounding, limit);
}

fn planes_of(triangle: Projected, origin: vec2i) -> Planes {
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

// The coverage, from the value of `Planes.coverage` at a texel of this height.
fn coverage_from(linear: vec3f, height: f32) -> vec3f {
    return linear;
}
