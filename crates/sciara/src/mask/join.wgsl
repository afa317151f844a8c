// Closes the leak where a wall meets a floor, or a roof.
//
// There the nearest texels may be on the far side of the wall. A point a little way out from both
// surfaces is surely on this side, and if that is under cover, so is the join.

// How far out, in texels.
const JOIN_CLEARANCE = 1.5;

// Under grazing light a texel is many pixels long, so a wall further off matters too. Returns
// whether one stands within a texel towards the light.
fn is_wall_ahead(pixel: Pixel, normal: vec3f, towards_light: vec3f) -> bool {
    let facing = dot(normal, towards_light);
    let reach = 1.5 * pixel.texel / max(facing, 0.03);
    let ahead = vec2i(sciara_project(pixel.position + reach * (towards_light - facing * normal)));
    let seen = point_at(ahead, depth_at(ahead)) - pixel.position;
    return facing < 0.2 && dot(seen, normal) > pixel.texel && length(seen) < 6.0 * reach;
}

fn is_at_join(pixel: Pixel, surface: Surface, towards_light: vec3f) -> bool {
    return any(surface.away != vec3f(0.0)) || is_wall_ahead(pixel, surface.normal, towards_light);
}

// How far the highest caster is above a spot, once that is moved by `offset` texels. 0 for none.
fn cover_over(spot: SciaraSpot, offset: vec3f) -> f32 {
    let at = spot.at + offset * spot.axes / length(spot.axes[0]);
    let height = sciara_height(spot.level, vec2i(at.xy));
    return select(0.0, height - at.z, spot.room >= 0.0 && height > max(at.z, 0.0));
}

// Whether a pixel at a join owes its filtered `visibility` to a leak.
fn leaks(sun: SciaraSun, pixel: Pixel, surface: Surface, visibility: f32) -> bool {
    let own_level = sciara_own_level(sun, pixel.texel);
    let spot = sciara_finest_spot(sun, pixel.position, own_level);
    let gap = cover_over(spot, JOIN_CLEARANCE * (surface.normal + surface.away + 2.0 * pixel.towards_eye));
    let radius_pixels = gap * sun.spread / (length(spot.axes[0]) * pixel.texel);
    // A wire is no cover: it leaves most of a wide penumbra lit.
    return gap > 0.0 && (radius_pixels < 3.0 || visibility < 0.75);
}
