// A pixel of the depth buffer, as a point.

// The depth buffer is too coarse to give a normal if one step of it is this many texels.
const COARSEST_DEPTH = 0.02;

// How far a pixel's samples may be from one plane, in texels. Pages may be eight times finer.
const MOST_TWIST = 0.1;

fn samples_at(pixel: vec2i) -> vec4f {
    let at = vec2i(sciara_frame.corner) + clamp(pixel, vec2i(0), vec2i(sciara_frame.size) - 1);
    if MULTISAMPLED {
        return vec4f(textureLoad(depth_texture, at, 0), textureLoad(depth_texture, at, 1), textureLoad(depth_texture, at, 2), textureLoad(depth_texture, at, 3));
    }
    return vec4f(textureLoad(depth_texture, at, 0));
}

// The four standard samples lie in opposite pairs about the centre, and depth is linear across a plane.
fn centre_of(samples: vec4f) -> f32 {
    return select(samples.x, dot(samples, vec4f(0.25)), MULTISAMPLED);
}

fn depth_at(pixel: vec2i) -> f32 {
    return centre_of(samples_at(pixel));
}

fn point_at(pixel: vec2i, depth: f32) -> vec3f {
    return unproject(sciara_frame.local_from_clip, sciara_frame.size, pixel, depth);
}

fn is_on_screen(pixel: vec2i) -> bool {
    return all(vec2u(pixel) < sciara_frame.size);
}

struct Pixel {
    at: vec2i,
    depth: f32,
    position: vec3f,
    towards_eye: vec3f,
    // How `position` changes with a step across the screen, a step down it, and a unit of depth.
    tangents: mat3x3f,
    texel: f32,
    // The length of one step of the depth buffer.
    quantum: f32,
    key: u32,
    // Whether there is a surface, with a depth that is precise enough to use.
    usable: bool,
    is_background: bool,
}

fn pixel_at(at: vec2i) -> Pixel {
    let samples = samples_at(at);
    let stored = centre_of(samples);
    let depth = select(0.5, stored, is_surface(stored));
    let position = point_at(at, depth);
    let towards_eye = -normalize(select(sciara_frame.forward, position, sciara_frame.perspective != 0u));
    // The derivatives of the unprojection.
    let unprojection = sciara_frame.local_from_clip;
    let w = dot(sciara_frame.clip_from_local * vec4f(position, 1.0), vec4f(0.0, 0.0, 0.0, 1.0));
    let per_pixel = vec2f(2.0, -2.0) / vec2f(sciara_frame.size);
    let changes = mat3x4f(unprojection[0] * per_pixel.x, unprojection[1] * per_pixel.y, unprojection[2]);
    let tangents = mat4x3f(vec3f(w, 0.0, 0.0), vec3f(0.0, w, 0.0), vec3f(0.0, 0.0, w), -w * position) * changes;

    let texel = sciara_texel_wanted(sciara_frame.texel_from_local, sciara_frame.texel_per_distance, position);
    let quantum = length(tangents[2]) * max(sciara_frame.depth_step, depth / 8388608.0);
    let key = sciara_mask_key(dot(sciara_frame.forward, position));
    // Where triangles meet inside a pixel, its centre is on none of them.
    let is_plane = !MULTISAMPLED || length(tangents[2]) * abs(samples.x - samples.y - samples.z + samples.w) < MOST_TWIST * texel;
    return Pixel(at, depth, position, towards_eye, tangents, texel, quantum, key, is_on_screen(at) && is_surface(stored) && is_plane && quantum < COARSEST_DEPTH * texel, !is_surface(stored) && all(samples == vec4f(stored)));
}

// The pixel at a place in a block of up to 16 × 16. They run in squares of 4 × 4, so that
// neighbouring threads take alike paths.
fn clustered(place: u32) -> vec2u {
    return vec2u((place & 3u) | ((place >> 2u) & 4u) | ((place >> 3u) & 8u), ((place >> 2u) & 3u) | ((place >> 3u) & 4u) | ((place >> 4u) & 8u));
}
