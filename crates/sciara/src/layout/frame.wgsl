// What a frame is, for any layout. Every kernel and the host's shader share it.
//
// Spaces:
//   local   the world's axes, with the origin near what the camera sees
//   level   texels of one level: x and y from the corner of its window, and z, the *height*, from
//           its floor towards the sun

const SCIARA_MAX_SUNS = 4u;
// A texture holds heights times this, so that it can be a depth one. Being a power of two, it loses nothing.
// WESL, which Bevy compiles with, misreads a hexadecimal float.
const SCIARA_STORED_PER_TEXEL = 1f / f32(1u << 20u) / f32(1u << 20u);

struct SciaraSun {
    towards: vec3f,
    // A penumbra's radius for each unit of gap between blocker and receiver.
    spread: f32,
    // Bounds on that gap. A ray from a point has left the casters' box after `exit` less the
    // point times `exit_per_unit`, on any axis, and none is higher than `top`.
    exit: vec3f,
    top: f32,
    exit_per_unit: vec3f,
    // Its levels run from `first_level`, whose texels are 2^`first_exponent` wide, up to
    // `end_level`. There are none if the sun is absent or nothing casts.
    first_exponent: i32,
    first_level: i32,
    // Of virtual pages, this one is always resident, and holds every caster. Those above it are
    // drawn only when a receiver lies so far beyond the casters that its penumbra needs them.
    top_level: i32,
    end_level: i32,
    // The share of its light that a shadow takes away.
    strength: f32,
}

struct SciaraFrame {
    local_from_clip: mat4x4f,
    clip_from_local: mat4x4f,
    // From a pixel to the next one across and down: at a depth of 1 in perspective, else at any.
    pixel_steps: mat2x3f,
    // A point wants texels up to this wide: a linear function of its position, but no less than
    // `texel_per_distance` of its length, which serves points beside and behind the camera.
    texel_from_local: vec4f,
    local_from_shading: vec3f,
    texel_per_distance: f32,
    // The world position of the local origin is `cell + fraction`.
    cell: vec3i,
    caster_count: u32,
    fraction: vec3f,
    // Pages in the pool.
    slot_count: u32,
    // Depth runs along this. The factor turns it, or in perspective its logarithm, into texels.
    forward: vec3f,
    texels_per_depth: f32,
    // The viewport in the depth buffer, which is empty if there is none, and that buffer's precision.
    corner: vec2u,
    size: vec2u,
    depth_step: f32,
    // Counts the frames in which a caster changed.
    edit: u32,
    // The most of them that may keep the still layer of pages with movers.
    backing_count: u32,
    // The same as in the last frame if the camera, the suns and the settings are.
    stamp: u32,
    // About how many pages may be added in this frame.
    most_new_pages: u32,
    perspective: u32,
    draw_rounds: u32,
    // 1 if only faces that are turned to the light cast, -1 if only the others do, and 0 for both.
    casting_side: f32,
    // Up to four numbers, which each filter reads in its own way.
    tuning: vec4f,
    // `ManualBias`, or zeros.
    receiver_constant: f32,
    receiver_slope: f32,
    normal_offset: f32,
    caster_constant: f32,
    caster_slope: f32,
    // One past the highest lamp number in use.
    lamp_count: u32,
    // How many levels finer than its pixel a point may use, where the pool has room.
    finer_levels: i32,
    rays_per_pixel: u32,
    // Whether the settings refine shadows with rays.
    has_rays: u32,
    // For each sun. A caster casts for a light if their masks share a bit.
    caster_masks: vec4u,
    suns: array<SciaraSun, SCIARA_MAX_SUNS>,
}

fn sciara_texel_wanted(frame_row: vec4f, per_distance: f32, local: vec3f) -> f32 {
    return max(dot(frame_row, vec4f(local, 1.0)), per_distance * length(local));
}

fn sciara_in_level(level_from_local: mat3x4f, local: vec3f) -> vec3f {
    return vec4f(local, 1.0) * level_from_local;
}

// A level's axes, as columns. Multiply a local direction by them.
fn sciara_axes(level_from_local: mat3x4f) -> mat3x3f {
    return mat3x3f(level_from_local[0].xyz, level_from_local[1].xyz, level_from_local[2].xyz);
}

fn sciara_texels_per_unit(level_from_local: mat3x4f) -> f32 {
    return length(level_from_local[0].xyz);
}

// A surface within 0.2° of edge-on to the light counts as facing away. It gets next to no light,
// and no texel can say what lies above it. A zero normal faces every light.
fn sciara_faces(towards_light: vec3f, normal: vec3f) -> bool {
    return 256.0 * dot(towards_light, normal) >= length(normal);
}

// A visibility in which full light and full shadow are exact on any GPU.
fn sciara_rounded(visibility: f32) -> f32 {
    return round(visibility * 4096.0) / 4096.0;
}
