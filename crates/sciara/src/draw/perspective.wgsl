// A triangle on a lamp's face, as `parallel.wgsl` has it on a sun's level.
//
// It is never clipped. Its edges are planes through the lamp, which are linear in a texel's position
// even if some corners are behind (Olano and Greer 1997). So there is no near plane.

struct Projected {
    // In the face's space.
    triangle: Triangle,
    centre: vec2f,
    focal: f32,
    reach: f32,
}

fn light_of(group: u32) -> vec4f {
    return vec4f(0.0, 0.0, 0.0, 1.0);
}

fn is_in_clearance(triangle: Triangle, group: u32) -> bool {
    let corners = triangle.corners;
    return max(length(corners[0]), max(length(corners[1]), length(corners[2]))) < sciara_lamps[group].clearance;
}

fn project(triangle: Triangle, level: i32) -> Projected {
    let face = face_of(level);
    let turned = Triangle(transpose(face.axes) * triangle.corners, triangle.coverage, triangle.rounding);
    return Projected(turned, face.centre, face.focal, sciara_lamps[group_of(level)].reach);
}

fn normal_of(corners: mat3x3f) -> vec3f {
    return cross(corners[1] - corners[0], corners[2] - corners[0]);
}

fn winding(projected: Projected) -> f32 {
    return -dot(normal_of(projected.triangle.corners), projected.triangle.corners[0]);
}

fn area_of(projected: Projected) -> f32 {
    let depths = transpose(projected.triangle.corners)[2];
    let scales = projected.focal / max(depths, vec3f(1e-9 * projected.reach));
    return 0.5 * abs(winding(projected)) * scales.x * scales.y * scales.z / projected.focal;
}

fn texels_under(projected: Projected, limit: Rect) -> Rect {
    const FAR = 1e9;
    let axes = transpose(projected.triangle.corners);
    let ahead = axes[2] > vec3f(0.0);
    let per_depth = 1.0 / max(axes[2], vec3f(1e-9 * projected.reach));
    // An edge that passes the lamp runs off the face, on the side that it passes.
    let passes = ahead != ahead.yzx;
    var low: vec2f;
    var high: vec2f;
    for (var axis = 0; axis < 2; axis++) {
        let side = (axes[axis].yzx * axes[2] - axes[axis] * axes[2].yzx) * select(vec3f(-1.0), vec3f(1.0), ahead);
        let least = select(select(vec3f(FAR), axes[axis] * per_depth, ahead), vec3f(-FAR), passes & (side <= vec3f(0.0)));
        let most = select(select(vec3f(-FAR), axes[axis] * per_depth, ahead), vec3f(FAR), passes & (side >= vec3f(0.0)));
        low[axis] = min(least.x, min(least.y, least.z));
        high[axis] = max(most.x, max(most.y, most.z));
    }
    return texels_between(projected.centre + projected.focal * low - 4.0 * OVERLAP, projected.centre + projected.focal * high + 4.0 * OVERLAP, limit);
}

fn planes_of(projected: Projected, origin: vec2i) -> Planes {
    // In units of the reach, so that products neither overflow nor underflow at any scale.
    let corners = projected.triangle.corners * (1.0 / projected.reach);
    let rounding = projected.triangle.rounding / projected.reach;
    let runs = mat3x3f(corners[2] - corners[1], corners[0] - corners[2], corners[1] - corners[0]);
    let normal = normal_of(corners);
    let volume = dot(normal, corners[0]);
    let side = select(-1.0, 1.0, volume >= 0.0);
    let per_texel = 1.0 / projected.focal;
    let ray = vec3f((vec2f(origin) + 0.5 - projected.centre) * per_texel, 1.0);

    // Each corner's weight, times the height: the distance from the edge that faces it.
    let across = transpose(mat3x3f(cross(corners[1], runs[0]), cross(corners[2], runs[1]), cross(corners[0], runs[2]))) * side;
    let weights = mat3x3f(across[0] * per_texel, across[1] * per_texel, across * ray);
    let per_length = inverseSqrt(max(weights[0] * weights[0] + weights[1] * weights[1], vec3f(1e-36)));
    let slack = rounding * vec3f(length(runs[0]), length(runs[1]), length(runs[2]));
    let inside = clamp((weights[2] + slack) * per_length + OVERLAP, vec3f(-1e9), vec3f(1e9));

    // Its plane is moved away by its rounding error, so that it cannot shadow itself.
    let per_volume = 1.0 / max(abs(volume) + rounding * length(normal), 1e-30);
    let slope = normal.xy * (side * per_volume * per_texel);
    let sunk = OVERLAP * (abs(slope.x) + abs(slope.y)) + frame.caster_slope * max(abs(slope.x), abs(slope.y));
    let height = dot(normal, ray) * side * per_volume - sunk;
    return Planes(
        mat3x4f(vec4f(weights[0] * per_length, slope.x), vec4f(weights[1] * per_length, slope.y), vec4f(inside, height)),
        projected.triangle.coverage * weights * per_volume,
    );
}

fn coverage_from(linear: vec3f, height: f32) -> vec3f {
    return linear / max(height, 1e-30);
}
