// Closes the leak where a wall meets a floor, or a roof.
//
// There the nearest texels may be on the far side of the wall. A point a little way out from both
// surfaces is surely on this side, and if that is under cover, so is the join.

// How far out, in texels.
const JOIN_CLEARANCE = 1.5;
// Points halfway to it, and so on down to this share, must be under cover too. Otherwise the cover
// is the edge of some other shadow.
const NEAREST_PROBE = 0.25;
// Under a light this low on a surface, its roof covers it by less than a texel however far off it is.
const LOWEST_FACING = 0.1;

// Under grazing light a texel is many pixels long, so a wall further off matters too. Returns
// whether one stands within two texels towards the light.
fn is_wall_ahead(pixel: Pixel, normal: vec3f, towards_light: vec3f) -> bool {
    let facing = dot(normal, towards_light);
    // Under a higher light, `surface_at` has already looked that far.
    if facing >= 0.4 {
        return false;
    }
    let reach = 2.0 * pixel.texel / max(facing, 0.03);
    let ahead = vec2i(sciara_project(pixel.position + reach * (towards_light - facing * normal)));
    let seen = point_at(ahead, depth_at(ahead)) - pixel.position;
    return dot(seen, normal) > pixel.texel && length(seen) < 6.0 * reach;
}

fn is_at_join(pixel: Pixel, surface: Surface, towards_light: vec3f) -> bool {
    let is_grazed = dot(surface.normal, towards_light) < LOWEST_FACING;
    return any(surface.away != vec3f(0.0)) || (surface.sure && (is_grazed || is_wall_ahead(pixel, surface.normal, towards_light)));
}

// From a pixel at a join to the point that speaks for it, in texels.
fn out_of_join(pixel: Pixel, surface: Surface) -> vec3f {
    return JOIN_CLEARANCE * (surface.normal + surface.away + 2.0 * pixel.towards_eye);
}

// Whether a caster that is `gap` texels above that point has a penumbra of only a few pixels.
fn is_sharp(gap: f32, spread: f32, texels_per_pixel: f32) -> bool {
    return gap * spread < 3.0 * texels_per_pixel;
}

// Whether it shows a filtered `visibility` to be a leak.
fn is_leak(gap: f32, spread: f32, texels_per_pixel: f32, visibility: f32) -> bool {
    // A wire is no cover: it leaves most of a wide penumbra lit.
    return gap > 0.0 && (is_sharp(gap, spread, texels_per_pixel) || visibility < 0.75);
}
