// The cofactors turn normals under any shear. Scaled first, so that tiny scales do not underflow.
fn turn_normal(normal: vec3f, transform_rows: mat3x4f) -> vec3f {
    let scale = 1.0 / max(length(transform_rows[0].xyz) + length(transform_rows[1].xyz), 1e-30);
    let rows = mat3x3f(transform_rows[0].xyz, transform_rows[1].xyz, transform_rows[2].xyz) * scale;
    return normal * mat3x3f(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
}
