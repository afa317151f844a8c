// Reads the host's depth buffer. The kernel is told which type `DepthTexture` is.

// Both ends of the range count as background.
fn is_surface(depth: f32) -> bool {
    return depth > 0.0 && depth < 1.0;
}

fn unproject(local_from_clip: mat4x4f, size: vec2u, pixel: vec2i, depth: f32) -> vec3f {
    let ndc = (2.0 * vec2f(pixel) + 1.0) / vec2f(size) - 1.0;
    let local = local_from_clip * vec4f(ndc.x, -ndc.y, depth, 1.0);
    return local.xyz / local.w;
}
