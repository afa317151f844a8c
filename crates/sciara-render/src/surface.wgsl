// Places meshes, and cuts holes in them. Positions are measured from the shading origin.

struct Sun {
    towards: vec3f,
    // Its index for `sciara_visibility`.
    light: u32,
}

struct Frame {
    clip_from_shading: mat4x4f,
    // From a clip position (x, y, 1) to the direction seen there.
    ray_from_clip: mat3x3f,
    // A position, or for an orthographic camera a direction, with w = 0.
    eye: vec4f,
    // The centre and the radius of the shadow catcher.
    ground: vec4f,
    suns: array<Sun, 4>,
    sun_count: u32,
    // Blended surfaces are cut at this alpha. It varies between samples, which blends them.
    blend_cutoff: f32,
    haze_per_unit: f32,
    far_depth: f32,
    size: vec2f,
    furthest_slice: f32,
    shown_light: u32,
    weather: Weather,
}

struct Material {
    base_color: vec4f,
    metallic: f32,
    roughness: f32,
    cutoff: f32,
    blends: f32,
    // What it does in weather, each 0 or 1: a window, a bulb, water.
    roles: vec3f,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var base_color_texture: texture_2d<f32>;
@group(1) @binding(2) var metallic_roughness_texture: texture_2d<f32>;
@group(1) @binding(3) var material_sampler: sampler;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    @location(4) row_x: vec4f,
    @location(5) row_y: vec4f,
    @location(6) row_z: vec4f,
}

struct Surface {
    @builtin(position) @invariant pixel: vec4f,
    @location(0) position: vec3f,
    // Zero for a flat mesh. It may point to either side.
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
}

@vertex
fn place(vertex: Vertex) -> Surface {
    let rows = mat3x4f(vertex.row_x, vertex.row_y, vertex.row_z);
    let position = vec4f(vertex.position, 1.0) * rows;
    let normal = turn_normal(vertex.normal, rows);
    return Surface(frame.clip_from_shading * vec4f(position, 1.0), position, normal, vertex.uv, vertex.color * material.base_color);
}

// At full size, as shadows and the ray tracer cut it, so that foliage keeps its coverage far away.
@fragment
fn cut_out(surface: Surface) {
    let alpha = surface.color.a * textureSampleLevel(base_color_texture, material_sampler, surface.uv, 0.0).a;
    if alpha < mix(material.cutoff, frame.blend_cutoff, material.blends) {
        discard;
    }
}

fn towards_eye(surface: Surface) -> vec3f {
    return normalize(frame.eye.xyz - surface.position * frame.eye.w);
}

// The triangle's own normal, on the side that is seen.
fn geometric_normal(surface: Surface) -> vec3f {
    return normalize(cross(normalize(dpdy(surface.position)), normalize(dpdx(surface.position))));
}

// The mesh's normal, on the side of `flat`.
fn shading_normal(surface: Surface, flat: vec3f) -> vec3f {
    let side = dot(surface.normal, flat);
    return select(flat, normalize(surface.normal * sign(side)), abs(side) > 1e-12);
}
