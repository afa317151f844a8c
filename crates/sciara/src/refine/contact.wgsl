// Contact shadows: a short march through the depth buffer, for what a map's texels are too coarse for.
//
// The depth buffer has only the front of things. So a step counts only if it is just behind a
// surface, and if that stands above the pixel's own plane, which therefore cannot shadow itself.

const CONTACT_STEPS = 16u;
// Its length, and the least and the most pixels that that may be.
const CONTACT_TEXELS = 16.0;
const CONTACT_PIXELS = vec2f(32.0, 64.0);
// How many pixels thick things are taken to be. More finds more of the shadow, and some that is false.
const CONTACT_THICKNESS = 2.5;

// The width of the texels that serve a point, or a huge one if none do.
fn texel_for(light: u32, pixel: Pixel) -> f32 {
    if light >= SCIARA_MAX_SUNS {
        let index = light - SCIARA_MAX_SUNS;
        return 1.0 / sciara_seen_by(index, sciara_from_lamp(index, pixel.position), vec3f(0.0)).texels_per_unit;
    }
    if !ON_MAPS {
        return pixel.texel;
    }
    var texel = 1e30;
    for (var map = light * sciara_maps.per_sun; map < (light + 1u) * sciara_maps.per_sun && texel == 1e30; map++) {
        texel = select(texel, 1.0 / sciara_texels_per_unit(sciara_maps.maps[map].map_from_local), sciara_share(map, pixel.position) > 0.5);
    }
    return texel;
}

fn is_in_contact(light: u32, emitter: SciaraEmitter, pixel: Pixel, surface: Surface) -> bool {
    let width = length(pixel.tangents[0]);
    let wanted = clamp(CONTACT_TEXELS * texel_for(light, pixel), CONTACT_PIXELS.x * width, CONTACT_PIXELS.y * width);
    // Its edges are hard, so it stops where the light would make them soft.
    let reach = min(min(wanted, 0.5 * emitter.distance), width / max(emitter.spread, 1e-9));
    let end = pixel.position + reach * emitter.towards;
    let clip = sciara_frame.clip_from_local * vec4f(end, 1.0);
    // In pixels and depth, both of which are linear along it.
    let whole = vec3f(sciara_project(end) - vec2f(pixel.at) - 0.5, clip.z / clip.w - pixel.depth);
    let span = max(max(abs(whole.x), abs(whole.y)), 1e-3);
    let nearer_per_depth = dot(pixel.tangents[2], pixel.towards_eye);
    let height_per_step = surface.normal * pixel.tangents;
    let least_height = select(0.25, 0.1, surface.sure) * width;
    // Steps are whole pixels: one at first, and then enough to reach the end.
    let growth = max(span - f32(CONTACT_STEPS), 0.0) / f32(CONTACT_STEPS * CONTACT_STEPS * CONTACT_STEPS);

    var share = select(1.0, 0.0, clip.w > 0.0);
    var at = pixel.at;
    var is_blocked = false;
    for (var step = 1.0; share < 1.0 && !is_blocked; step += 1.0) {
        share = min(ceil(step + growth * step * step * step - 0.5) / span, 1.0);
        let offset = round(whole.xy * share);
        at = pixel.at + vec2i(offset);
        let depth = depth_at(at);
        let behind = (depth - pixel.depth - whole.z * share) * nearer_per_depth;
        let height = dot(height_per_step, vec3f(offset, depth - pixel.depth));
        is_blocked = behind > 0.0 && behind < CONTACT_THICKNESS * width && height > least_height && is_on_screen(at) && is_surface(depth);
    }
    return is_blocked && !(SCIARA_TINTS && is_translucent(light, pixel_at(at)));
}

// Glass in the depth buffer has its own shadow.
fn is_translucent(light: u32, pixel: Pixel) -> bool {
    let gap = 0.25 * pixel.texel;
    let ray = Ray(pixel.position - gap * pixel.towards_eye, pixel.towards_eye, 2.0 * gap, vec3f(0.0), 0.0, light);
    return trace(ray, word_at(TREES).z, OPEN).nearest != NO_BLOCKER;
}
