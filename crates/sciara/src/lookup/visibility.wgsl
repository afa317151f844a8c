// A surface within 0.2° of edge-on to the light counts as facing away. It gets next to no light,
// and no texel can say what lies above it.
const SCIARA_LEAST_FACING = 1.0 / 256.0;

// The share of a light that reaches a point, from 0 to 1.
//
//   light             `LightId::index`. A light that does not exist casts no shadow.
//   position          in the world, or measured from `Camera::shading_origin`
//   geometric_normal  of the triangle itself, on the side being shaded, of any length. Zero for
//                     a point in mid-air.
//   frag_coord        the pixel being shaded, `@builtin(position).xy`
//
// It uses no derivatives, so it is legal in any stage and in non-uniform control flow.
fn sciara_visibility(light: u32, position: vec3f, geometric_normal: vec3f, frag_coord: vec2f) -> f32 {
    let sun = sciara_frame.suns[min(light, SCIARA_MAX_SUNS - 1u)];
    let local = position + sciara_frame.local_from_shading;
    let texel = sciara_texel_wanted(sciara_frame.texel_from_local, sciara_frame.texel_per_distance, local);
    if light >= SCIARA_MAX_SUNS || sun.end_level == 0 {
        return 1.0;
    }
    let normal = sun.light_from_local * geometric_normal;
    if normal.z < SCIARA_LEAST_FACING * (abs(normal.x) + abs(normal.y)) {
        return 0.0;
    }
    let slope = -normal.xy / max(normal.z, 1e-37);
    let receiver = SciaraReceiver(sun.light_from_local * local, slope, sun.spread);
    return sciara_soft_visibility(sun, receiver, sciara_level_above(sun, texel));
}
