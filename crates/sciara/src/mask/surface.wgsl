// Recovers a pixel's surface from the depth buffer: its plane, and any wall that is joined to it.

// The depth buffer is too coarse to give a normal if one step of it is this many texels.
const COARSEST_DEPTH = 0.02;
// Pixels are on one surface if they stray from a line by less than this share of their spacing.
const STRAIGHT = 0.3;
// Where they are not, a neighbour this many pixels nearer or further is taken for another thing.
const APART = 12.0;

fn depth_at(pixel: vec2i) -> f32 {
    return textureLoad(depth_texture, vec2i(sciara_frame.corner) + clamp(pixel, vec2i(0), vec2i(sciara_frame.size) - 1), 0);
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
    key: u32,
    // Whether there is a surface, with a depth that is precise enough to use.
    usable: bool,
}

fn pixel_at(at: vec2i) -> Pixel {
    let stored = depth_at(at);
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
    return Pixel(at, depth, position, towards_eye, tangents, texel, key, is_on_screen(at) && is_surface(stored) && quantum < COARSEST_DEPTH * texel);
}

// A surface's course along one axis of the screen.
struct Run {
    // The unit vector to the next pixel's point.
    direction: vec3f,
    // Whether the pixels on one side lie on a line, so that `direction` is this surface's own.
    straight: bool,
    // 1 or -1 for the way along `direction` that leads away from a joined wall, or 0.
    away: f32,
}

fn run_along(pixel: Pixel, axis: vec2i) -> Run {
    // Depth is linear across a plane. The side with less bend is the pixel's own.
    let near = vec2f(depth_at(pixel.at + axis), depth_at(pixel.at - axis)) - pixel.depth;
    let far = vec2f(depth_at(pixel.at + 3 * axis), depth_at(pixel.at - 3 * axis)) - pixel.depth;
    let on_screen = vec2(is_on_screen(pixel.at + 3 * axis), is_on_screen(pixel.at - 3 * axis));
    let bend = select(vec2f(1.0), abs(far - 3.0 * near), on_screen);
    let side = select(-1, 1, bend.x <= bend.y);
    let rise = select(near.y, near.x, side == 1);
    let level_step = pixel.tangents * vec3f(vec2f(axis), 0.0);
    let step = level_step + f32(side) * rise * pixel.tangents[2];
    let steps_per_depth = dot(pixel.tangents[2], pixel.towards_eye) * inverseSqrt(dot(step, step));
    let straight = min(bend.x, bend.y) * abs(steps_per_depth) < STRAIGHT;
    let least = select(-near.y, near.x, abs(near.x) < abs(near.y)) * pixel.tangents[2];
    let guess = level_step + least * f32(length(least) < APART * length(level_step));

    // How far the other side rises out of the surface at 1, 3, 5 and 7 pixels. A joined wall rises
    // steadily from somewhere in the first three; a thing in front starts with a jump. Where the
    // edge of the screen hides the difference, it counts as a wall.
    let room = f32(dot(select(vec2i(sciara_frame.size) - 1 - pixel.at, pixel.at, side == 1), axis));
    let other_side = vec2f(select(near.x, near.y, side == 1), select(far.x, far.y, side == 1));
    let wall = (other_side + rise * min(vec2f(1.0, 3.0), vec2f(room))) * steps_per_depth;
    var joined = room < 2.0;
    if wall.y > 0.02 {
        let beyond = vec2f(depth_at(pixel.at - 5 * side * axis), depth_at(pixel.at - 7 * side * axis)) - pixel.depth;
        let more = (beyond + rise * vec2f(5.0, 7.0)) * steps_per_depth;
        let slope = 0.5 * (more.x - wall.y);
        let is_steady = more.y - more.x > 1.9 * slope && abs(wall.x - max(wall.y - 2.0 * slope, 0.0)) < 0.05 * slope;
        joined = (slope > 0.1 && wall.y < 3.05 * slope && is_steady) || room < 7.0;
    }
    return Run(normalize(select(guess, step, straight)), straight, select(0.0, f32(side), joined));
}

// Under grazing light a texel is many pixels long, so a wall further off matters too. Returns
// whether one stands within a texel towards the light.
fn is_wall_ahead(pixel: Pixel, normal: vec3f, towards_light: vec3f) -> bool {
    let facing = dot(normal, towards_light);
    let reach = 1.5 * pixel.texel / max(facing, 0.03);
    let ahead = vec2i(sciara_project(pixel.position + reach * (towards_light - facing * normal)));
    let seen = point_at(ahead, depth_at(ahead)) - pixel.position;
    return facing < 0.2 && dot(seen, normal) > pixel.texel && length(seen) < 6.0 * reach;
}

struct Surface {
    // On the side that is seen. It is a guess unless `sure`.
    normal: vec3f,
    sure: bool,
    // Whether a wall stands on it here, and the way along it from that wall.
    at_join: bool,
    away: vec3f,
}

fn surface_at(pixel: Pixel, towards_light: vec3f) -> Surface {
    let across = run_along(pixel, vec2i(1, 0));
    let down = run_along(pixel, vec2i(0, 1));
    var normal = normalize(cross(across.direction, down.direction));
    normal *= sign(dot(normal, pixel.towards_eye));
    let away = across.away * across.direction + down.away * down.direction;
    return Surface(normal, across.straight && down.straight, any(away != vec3f(0.0)) || is_wall_ahead(pixel, normal, towards_light), away);
}
