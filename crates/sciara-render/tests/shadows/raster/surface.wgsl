// Writes the visibility of the light whose number is the instance's.

struct Surface {
    @builtin(position) @invariant pixel: vec4f,
    @location(0) position: vec3f,
    @location(1) tangent_plane: vec4f,
    @location(2) @interpolate(flat) light: u32,
}

@vertex
fn place(@location(0) clip: vec4f, @location(1) position: vec3f, @location(2) normal: vec3f, @builtin(instance_index) light: u32) -> Surface {
    return Surface(clip, position, vec4f(normal, -dot(normal, position)), light);
}

fn geometric_normal(surface: Surface) -> vec3f {
    return cross(dpdy(surface.position), dpdx(surface.position));
}

@fragment
fn plain(surface: Surface) -> @location(0) vec4f {
    return vec4f(sciara_visibility(surface.light, surface.position, geometric_normal(surface), surface.pixel.xy));
}

@fragment
fn rounded(surface: Surface) -> @location(0) vec4f {
    return vec4f(sciara_smooth_visibility(surface.light, surface.position, geometric_normal(surface), surface.tangent_plane, surface.pixel.xy));
}

// 1 less how far the pixel's answer is from the point's, or 0 if it has none.
@fragment
fn agreement(surface: Surface) -> @location(0) vec4f {
    let normal = geometric_normal(surface);
    let of_pixel = sciara_pixel_visibility(surface.light, surface.pixel.xy);
    let of_point = sciara_visibility(surface.light, surface.position, normal, surface.pixel.xy);
    let emitter = sciara_emitter(surface.light, surface.position + sciara_frame.local_from_shading, 0.0);
    let is_meant = emitter.strength > 0.0 && sciara_faces(emitter.towards, normal);
    return vec4f(f32(of_pixel >= 0.0) * (1.0 - f32(is_meant) * abs(of_pixel - of_point)));
}
