// What every shader of the examples starts with.

struct Frame {
    clip_from_world: mat4x4f,
    eye: vec4f,
    towards_sun: vec4f,
}

struct Surface {
    // Invariant, so that every pass finds exactly the same depth.
    @builtin(position) @invariant frag_coord: vec4f,
    @location(0) position: vec3f,
    @location(1) color: vec3f,
}

const SUNLIGHT = vec3f(1.3, 1.2, 1.0);
const SKYLIGHT = vec3f(0.08, 0.11, 0.17);

@group(0) @binding(0) var<uniform> frame: Frame;

@vertex
fn place(@location(0) position: vec3f, @location(1) color: vec3f) -> Surface {
    return Surface(frame.clip_from_world * vec4f(position, 1.0), position, color);
}

// One triangle over the whole screen.
@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(4.0 * vec2f(vec2u(corner & 1u, corner >> 1u)) - 1.0, 0.0, 1.0);
}

// The triangle's own, on the side that is seen.
fn normal_of(surface: Surface) -> vec3f {
    return normalize(cross(dpdy(surface.position), dpdx(surface.position)));
}

// `lit` is the share of the sun that arrives.
fn radiance(color: vec3f, normal: vec3f, lit: f32) -> vec3f {
    let sunlight = SUNLIGHT * max(dot(normal, frame.towards_sun.xyz), 0.0) * lit;
    return color * (sunlight + SKYLIGHT * (1.0 + 0.3 * normal.y));
}
