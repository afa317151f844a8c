// The scene of `forward.rs`: coloured boxes under one sun.

struct Frame {
    clip_from_world: mat4x4f,
    towards_sun: vec3f,
    sun_index: u32,
}

struct Surface {
    // Invariant, so that both passes find exactly the same depth.
    @builtin(position) @invariant frag_coord: vec4f,
    @location(0) position: vec3f,
    @location(1) color: vec3f,
}

@group(0) @binding(0) var<uniform> frame: Frame;

@vertex
fn place(@location(0) position: vec3f, @location(1) color: vec3f) -> Surface {
    return Surface(frame.clip_from_world * vec4f(position, 1.0), position, color);
}

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
    let normal = normalize(cross(dpdy(surface.position), dpdx(surface.position)));

    // SCIARA 5: ask how much of the sun reaches this point.
    let lit = sciara_visibility(frame.sun_index, surface.position, normal, surface.frag_coord.xy);

    let sunlight = vec3f(1.3, 1.2, 1.0) * max(dot(normal, frame.towards_sun), 0.0) * lit;
    let skylight = vec3f(0.08, 0.11, 0.17) * (1.0 + 0.3 * normal.y);
    return vec4f(surface.color * (sunlight + skylight), 1.0);
}
