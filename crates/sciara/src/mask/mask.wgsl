// Filters each pixel of the depth buffer once, so that the host's shader needs only one load.

@group(0) @binding(4) var depth_texture: DepthTexture;
@group(0) @binding(5) var mask: texture_storage_2d_array<r32uint, write>;

// How far from both sides of a join it is tested for light, in texels.
const JOIN_CLEARANCE = 1.5;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    let sun = sciara_frame.suns[group.z];
    let pixel = pixel_at(vec2i(id.xy));
    let across = run_along(pixel, vec2i(1, 0));
    let down = run_along(pixel, vec2i(0, 1));
    var normal = normalize(cross(across.direction, down.direction));
    normal *= sign(dot(normal, pixel.towards_eye));
    let away = across.away * across.direction + down.away * down.direction;
    let at_join = any(away != vec3f(0.0)) || is_wall_ahead(pixel, normal, vec3f(0.0, 0.0, 1.0) * sun.light_from_local);
    let key = sciara_mask_key(pixel.position);

    // What stays unknown is left to the host's shader, which knows the true normal.
    var word = SCIARA_MASK_UNKNOWN;
    if pixel.usable && sun.end_level != 0 && sciara_faces(sun, select(normal, vec3f(0.0), at_join)) {
        // At a join, the nearest texel may be on the far side of the wall. A point a little way out
        // from both surfaces is surely on this side, and if that is covered, so is the join.
        let clear_of_join = JOIN_CLEARANCE * (normal + away + 2.0 * pixel.towards_eye);
        if at_join && sciara_is_covered(sun, pixel.position, clear_of_join, pixel.texel) {
            word = sciara_mask_word(key, 0.0);
        } else if across.straight && down.straight && sciara_faces(sun, normal) {
            word = sciara_mask_word(key, sciara_filtered(sun, pixel.position, normal, pixel.texel));
        }
    }
    if is_on_screen(pixel.at) {
        textureStore(mask, id.xy, group.z, vec4u(word));
    }
}
