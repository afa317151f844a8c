// Draws a debug view. The layout's own file defines `place_of`, `inset`, `box_count` and `box_of`.

struct Overlay {
    casters_low: vec3f,
    show: u32,
    casters_high: vec3f,
    light: u32,
    corner: vec2u,
    size: vec2u,
}

// The variants of `DebugView`.
const SHOW_MAP = 0u;
const SHOW_LEVELS = 1u;
const SHOW_PAGES = 2u;
const SHOW_REDRAWN = 3u;
const SHOW_TEXELS = 4u;
const SHOW_VOLUME = 5u;

@group(0) @binding(OWN_BINDINGS) var<uniform> overlay: Overlay;
@group(0) @binding(OWN_BINDINGS + 1u) var depth_texture: DepthTexture;

// The finest map or level that a point reads.
struct Place {
    // Negative if there is none.
    number: i32,
    // In texels, with pages starting at multiples of their width.
    at: vec2f,
    texels_per_unit: f32,
    redrawn: bool,
}

// A corner in local space, and the three edges from it.
struct Outline {
    corner: vec3f,
    edges: mat3x3f,
}

fn color_of(number: i32) -> vec3f {
    let hue = fract(0.29 * f32(number)) + vec3f(0.0, 2.0, 1.0) / 3.0;
    return saturate(abs(6.0 * fract(hue) - 3.0) - 1.0) * 0.9 + 0.03;
}

// Grey for a height from 0 to 1, shaded by its steps to the next texels so that shapes show.
fn relief(height: f32, steps: vec2f) -> vec4f {
    let shade = 0.75 + 0.25 * dot(steps, vec2f(0.7)) * inverseSqrt(4.0 + dot(steps, steps));
    return vec4f(vec3f(pow(saturate(height) * shade, 2.2)), 1.0);
}

fn pixel_width(local: vec3f) -> f32 {
    return length(sciara_frame.pixel_steps[0]) * select(1.0, dot(sciara_frame.forward, local), sciara_frame.perspective != 0u);
}

// How much of a pixel an edge covers. One behind the surface that the pixel sees is faint.
fn edge_cover(on_ray: vec3f, surface_depth: f32, start: vec3f, edge: vec3f) -> f32 {
    let perspective = sciara_frame.perspective != 0u;
    let ray = select(sciara_frame.forward, normalize(on_ray), perspective);
    let to_start = start - select(on_ray, vec3f(0.0), perspective);
    let across = mat2x3f(to_start - ray * dot(ray, to_start), edge - ray * dot(ray, edge));
    let along = saturate(-dot(across[0], across[1]) / max(dot(across[1], across[1]), 1e-30));
    let nearest = start + edge * along;
    let width = pixel_width(nearest);
    let cover = saturate(1.5 - length(across[0] + across[1] * along) / max(width, 1e-30));
    return cover * f32(width > 0.0) * select(0.3, 1.0, dot(sciara_frame.forward, nearest) < surface_depth + 4.0 * width);
}

fn volume(on_ray: vec3f, surface_depth: f32) -> vec4f {
    var color = vec4f(0.0);
    for (var index = 0u; index < 12u * box_count(); index++) {
        let box = box_of(index / 12u);
        let axis = index % 3u;
        let start = box.corner + box.edges[(axis + 1u) % 3u] * f32(index / 3u % 2u) + box.edges[(axis + 2u) % 3u] * f32(index / 6u % 2u);
        let cover = edge_cover(on_ray, surface_depth, start, box.edges[axis]);
        color = select(color, vec4f(color_of(i32(index / 12u)), cover), cover > color.a);
    }
    return color;
}

fn tint(local: vec3f) -> vec4f {
    let place = place_of(local);
    let texels_per_pixel = place.texels_per_unit * pixel_width(local);
    if place.number < 0 {
        return vec4f(0.0);
    }
    if overlay.show == SHOW_REDRAWN {
        return vec4f(1.0, 0.02, 0.02, 0.6 * f32(place.redrawn));
    }
    if overlay.show == SHOW_TEXELS {
        let fineness = clamp(0.5 * log2(texels_per_pixel), -1.0, 1.0);
        return vec4f(max(-fineness, 0.0), 1.0 - abs(fineness), max(fineness, 0.0), 0.6);
    }
    let from_middle = abs(fract(place.at / f32(SCIARA_PAGE_TEXELS)) - 0.5);
    let from_edge = (0.5 - max(from_middle.x, from_middle.y)) * f32(SCIARA_PAGE_TEXELS);
    let outlined = overlay.show == SHOW_PAGES && from_edge < max(texels_per_pixel, 0.5);
    return select(vec4f(color_of(place.number), 0.45), vec4f(0.0, 0.0, 0.0, 0.9), outlined);
}

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(2.0 * vec2f(vec2u(vertex & 1u, vertex >> 1u)) - 1.0, 0.0, 1.0);
}

@fragment
fn paint(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2u(position.xy) - overlay.corner;
    if any(pixel >= overlay.size) || overlay.light >= SCIARA_MAX_SUNS || sciara_frame.suns[overlay.light].end_level == 0 {
        return vec4f(0.0);
    }
    if overlay.show == SHOW_MAP {
        return inset(vec2f(vec2u(pixel.x, overlay.size.y - 1u - pixel.y)) + 0.5, vec2f(overlay.size));
    }
    let depth = select(0.0, textureLoad(depth_texture, vec2u(position.xy), 0), all(pixel < sciara_frame.size));
    let local = unproject(sciara_frame.local_from_clip, overlay.size, vec2i(pixel), select(0.5, depth, is_surface(depth)));
    if overlay.show == SHOW_VOLUME {
        return volume(local, select(3e38, dot(sciara_frame.forward, local), is_surface(depth)));
    }
    return select(vec4f(0.0), tint(local), is_surface(depth));
}
