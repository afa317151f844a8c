// Works out each pixel of the depth buffer once, so that the host's shader needs only one load.
//
// The tiles' summaries prove most pixels lit or dark. A workgroup settles those first and lists the
// rest, so that every thread is busy while it filters them.

@group(0) @binding(4) var depth_texture: DepthTexture;
@group(0) @binding(5) var mask: texture_storage_2d_array<r32uint, read_write>;
@group(0) @binding(6) var<uniform> stale_levels: StaleLevels;

const MASK_BLOCK = 16u;
const THREADS = 64u;
const UNSETTLED = -1.0;

// Each is a pixel's place in the block, and above that the level that its search reached.
var<workgroup> unsettled: array<u32, MASK_BLOCK * MASK_BLOCK>;
var<workgroup> unsettled_count: atomic<u32>;

// The plane of the four texels at a spot.
struct QuadPlane {
    slope: vec2f,
    // How far the spot is under it, and the fourth texel off it.
    under: f32,
    twist: f32,
}

fn plane_at(spot: SciaraSpot) -> QuadPlane {
    let heights = sciara_quad(spot.slot, vec2i(spot.at.xy));
    let slope = vec2f(heights.z - heights.x, heights.y - heights.x);
    let under = heights.x + dot(slope, spot.at.xy - vec2f(vec2i(spot.at.xy) & vec2i(-2)) - 0.5) - spot.at.z;
    return QuadPlane(slope, under, abs(heights.w - heights.z - slope.y));
}

// 0 or 1 if that takes no filtering, and no normal.
fn settled_visibility(pixel: Pixel, spot: SciaraSpot) -> f32 {
    let plane = plane_at(spot);
    let slope = plane.slope;
    let under = plane.under;
    let steepness = 1.0 + abs(slope.x) + abs(slope.y);
    // Seen from beneath, a point on the plane may be the top of a wall that it shelters.
    let seen_from_above = dot(pixel.towards_eye * spot.axes, vec3f(-slope, 1.0)) > 0.0;

    let lit = spot.room < 0.0 || spot.bounds.y <= max(spot.at.z, 0.0) || (spot.flat && seen_from_above && under < 0.03 * steepness);
    let dark = spot.bounds.x > max(spot.at.z + f32(SCIARA_TILE_TEXELS), 0.0) || (spot.flat && under > 2.0 * steepness);
    return select(select(UNSETTLED, 0.0, dark), 1.0, lit);
}

// How far the caster above a point is, in a level's texels. It is not positive if there is none.
fn gap_over(level: i32, at: vec3f) -> f32 {
    let height = sciara_height(level, vec2i(at.xy));
    return select(0.0, height - at.z, height > 0.0);
}

// Whether a caster `gap` texels above a spot is wider than a wire. Even the corner of a roof covers
// two neighbours on a ring of eight.
fn is_under_roof(spot: SciaraSpot, gap: f32) -> bool {
    var covered = 0u;
    var step = vec2f(SCIARA_WIDEST - 1.0, 0.0);
    for (var index = 0u; index < 8u; index++) {
        covered |= u32(gap_over(spot.level, spot.at + vec3f(step, 0.0)) > 0.25 * gap) << index;
        step = sqrt(0.5) * vec2f(step.x - step.y, step.x + step.y);
    }
    return (covered & ((covered >> 1u) | (covered << 7u))) != 0u;
}

// Whether a pixel at a join owes its filtered `visibility` to a leak. `wide` is where its widest
// penumbra fits the filter.
fn leaks(sun: SciaraSun, pixel: Pixel, surface: Surface, finest: SciaraSpot, wide: SciaraSpot, visibility: f32) -> bool {
    let texels_per_unit = length(finest.axes[0]);
    let out = out_of_join(pixel, surface) * finest.axes / texels_per_unit;
    var is_covered = finest.room >= 0.0;
    var gap = 0.0;
    for (var share = 1.0; share >= NEAREST_PROBE && is_covered; share *= 0.5) {
        gap = gap_over(finest.level, finest.at + share * out);
        is_covered = is_leak(gap, sun.spread, texels_per_unit * pixel.texel, visibility);
    }
    if !is_covered || is_sharp(gap, sun.spread, texels_per_unit * pixel.texel) {
        return is_covered;
    }
    return is_under_roof(wide, gap * length(wide.axes[0]) / texels_per_unit);
}

fn filtered_visibility(sun: SciaraSun, pixel: Pixel, spot: SciaraSpot) -> f32 {
    let surface = surface_at(pixel);
    let own_level = sciara_own_level(sun, pixel.texel);
    var facing = facing_of(surface, sun.towards);
    let at_join = is_at_join(pixel, surface, sun.towards);
    var finest = sciara_unvisited(own_level);
    if at_join || facing.doubt > 0.0 {
        finest = sciara_finest_spot(sun, pixel.position, own_level);
        // A leaf that is too small on the screen to give a normal may be large enough in the pages.
        let plane = plane_at(finest);
        if facing.doubt > 0.0 && finest.room >= 0.0 && plane.twist < 0.1 && abs(plane.under) < 0.5 && length(plane.slope) < SCIARA_GRAZING {
            facing = Facing(finest.axes * vec3f(-plane.slope, 1.0), 0.0);
        }
    }
    let filtered = sciara_filtered(sun, pixel.position, facing.normal, facing.doubt, own_level, spot);
    let visibility = filtered.visibility;
    if visibility > 0.0 && at_join && leaks(sun, pixel, surface, finest, spot, visibility) {
        return judged(0.0, true);
    }
    return judged(visibility, filtered.is_close_call || (visibility > 0.0 && facing.doubt > 0.0));
}

fn pixel_in(group: vec3u, place: u32) -> Pixel {
    return pixel_at(vec2i(group.xy * MASK_BLOCK + clustered(place)));
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let sun = sciara_frame.suns[group.z];
    for (var place = thread; place < MASK_BLOCK * MASK_BLOCK; place += THREADS) {
        let pixel = pixel_in(group, place);
        let key = pixel.key;
        var word = select(SCIARA_MASK_UNKNOWN, SCIARA_MASK_BACKGROUND, pixel.is_background && sun.end_level != 0);
        if pixel.usable && sun.end_level != 0 {
            if stale_levels.unchanged != 0u {
                let known = textureLoad(mask, pixel.at, group.z).x;
                if sciara_mask_visibility(known) >= 0.0 && ((known >> 10u) & SCIARA_MASK_KEY_BITS) == key {
                    continue;
                }
            }
            let own_level = sciara_own_level(sun, pixel.texel);
            let spot = sciara_search(sun, pixel.position, own_level, sciara_first_spot(sun, pixel.position, own_level), -1.0, SCIARA_NARROWEST);
            let visibility = settled_visibility(pixel, spot);
            if visibility == UNSETTLED {
                unsettled[atomicAdd(&unsettled_count, 1u)] = place | (u32(spot.level) << 16u);
                continue;
            }
            word = sciara_mask_word(key, visibility);
        }
        if is_on_screen(pixel.at) {
            textureStore(mask, pixel.at, group.z, vec4u(word));
        }
    }
    workgroupBarrier();

    let count = atomicLoad(&unsettled_count);
    for (var index = thread; index < count; index += THREADS) {
        let pixel = pixel_in(group, unsettled[index] & 0xffffu);
        let spot = sciara_spot(i32(unsettled[index] >> 16u), pixel.position);
        let gap = (spot.bounds.y - spot.at.z + f32(SCIARA_TILE_TEXELS)) / length(spot.axes[0]);
        let word = sciara_mask_word(pixel.key, filtered_visibility(sun, pixel, spot)) | bound_bits(gap, pixel.texel);
        textureStore(mask, pixel.at, group.z, vec4u(word));
    }
}
