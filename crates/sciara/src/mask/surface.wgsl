// Recovers a pixel's surface from the depth buffer: its plane, and any wall that is joined to it.

// Pixels are on one surface if they stray from a line by less than this share of their spacing.
const STRAIGHT = 0.3;
// The same for just a pixel and its two neighbours, which is all that a narrow face has.
const STRAIGHT_ACROSS = 0.01;
// Where they are not, a neighbour this many pixels nearer or further is taken for another thing.
const APART = 12.0;
// How far off a slope may be, where the depth buffer is too rough to give a normal.
const DOUBT = 1.5;

// A surface's course along one axis of the screen.
struct Run {
    // The unit vector to the next pixel's point.
    direction: vec3f,
    // Whether the pixels beside it lie on a line, so that `direction` is this surface's own.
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
    var joined = room < 3.0;
    if wall.y > 0.02 {
        let beyond = vec2f(depth_at(pixel.at - 5 * side * axis), depth_at(pixel.at - 7 * side * axis)) - pixel.depth;
        let more = (beyond + rise * vec2f(5.0, 7.0)) * steps_per_depth;
        let slope = 0.5 * (more.x - wall.y);
        let is_steady = more.y - more.x > 1.9 * slope && abs(wall.x - max(wall.y - 2.0 * slope, 0.0)) < 0.05 * slope;
        joined = (straight && slope > 0.1 && wall.y < 3.05 * slope && is_steady) || room < 7.0;
    }
    let is_own = straight || abs((near.x + near.y) * steps_per_depth) < STRAIGHT_ACROSS;
    return Run(normalize(select(guess, step, is_own)), is_own, select(0.0, f32(side), joined));
}

struct Surface {
    // On the side that is seen. It is a guess unless `sure`.
    normal: vec3f,
    sure: bool,
    // The way along it from a wall that stands on it here, or zero.
    away: vec3f,
}

fn surface_at(pixel: Pixel) -> Surface {
    let across = run_along(pixel, vec2i(1, 0));
    let down = run_along(pixel, vec2i(0, 1));
    var normal = normalize(cross(across.direction, down.direction));
    normal *= sign(dot(normal, pixel.towards_eye));
    return Surface(normal, across.straight && down.straight, across.away * across.direction + down.away * down.direction);
}

// A surface as the filter takes it: with a normal that faces the light, and how far off its slope may be.
struct Facing {
    normal: vec3f,
    doubt: f32,
}

fn facing_of(surface: Surface, towards_light: vec3f) -> Facing {
    // A guess is kept from grazing, where a small error in it is a large one in slope.
    let trusted = surface.sure && sciara_faces(towards_light, surface.normal);
    let turn = select(max(0.3 - dot(surface.normal, towards_light), 0.0), 0.0, trusted);
    return Facing(surface.normal + turn * towards_light, select(DOUBT, 0.0, trusted));
}

// Whether it seems to face away from a light, in which case no host asks for its shadow.
fn is_behind(surface: Surface, towards_light: vec3f) -> bool {
    return surface.sure && dot(surface.normal, towards_light) < -0.1;
}
