// Refines each pixel of the depth buffer for each light near it, with a workgroup to a tile.

struct State {
    rays: atomic<u32>,
    cut_short: atomic<u32>,
    // Whether all but the depth buffer is as it was for what `refined` holds.
    unchanged: u32,
    // Of `refined`. naga turns `textureNumLayers` of a storage texture into invalid SPIR-V.
    layers: u32,
}

@group(0) @binding(2) var depth_texture: DepthTexture;
@group(0) @binding(3) var refined: texture_storage_2d_array<r32uint, read_write>;
@group(0) @binding(4) var<storage, read_write> state: State;
@group(0) @binding(5) var geometry: texture_2d<u32>;
@group(0) @binding(6) var<storage> near: array<u32>;
@group(0) @binding(7) var<uniform> sciara_maps: SciaraMaps;
@group(0) @binding(8) var sun_mask: texture_2d_array<u32>;
@group(0) @binding(9) var lamp_mask: texture_2d_array<u32>;
@group(0) @binding(10) var unblended: texture_storage_2d_array<r32uint, write>;

const TILE = 8u;
const TILE_PIXELS = TILE * TILE;

// A verdict this close to 0 or 1 stands if one ray agrees with it.
const NEARLY_SURE = 0.01;

var<workgroup> has_moved: atomic<u32>;

// What the masks say of a pixel.
struct Verdict {
    // 0 and 1 are sure. Negative if they say nothing.
    visibility: f32,
    bound: f32,
}

fn verdict_on(light: u32, pixel: Pixel) -> Verdict {
    var visibility = -1.0;
    var word = 0u;
    let depth = dot(sciara_frame.forward, pixel.position);
    if HAS_MASKS && light < SCIARA_MAX_SUNS {
        word = textureLoad(sun_mask, pixel.at, light, 0).x;
        visibility = sciara_masked(word, depth, 0u);
    } else if HAS_MASKS && HAS_LAMPS && textureDimensions(lamp_mask).y > 1u {
        let words = textureLoad(lamp_mask, pixel.at, 0, 0);
        let list = sciara_list_at(vec2u(pixel.at), words.x & 1u);
        visibility = sciara_listed_visibility(light - SCIARA_MAX_SUNS, sciara_lap_of(pixel.key), words, textureLoad(lamp_mask, list, 0, 0), textureLoad(lamp_mask, list + vec2u(1u, 0u), 0, 0));
    }
    return Verdict(visibility, bound_in(word, pixel.texel));
}

// An entry's value, and the pixels that it was smoothed over. Every thread of the tile must call it.
fn refine(light: u32, pixel: Pixel, is_wanted: bool, thread: u32, served: ptr<function, u32>) -> vec4f {
    let emitter = sciara_emitter(light, pixel.position, slack_of(length(pixel.position)));
    let verdict = verdict_on(light, pixel);
    var passed = SCIARA_UNLISTED;
    var job: Job;
    if is_wanted && emitter.strength > 0.0 && verdict.visibility != 0.0 {
        let needs_all = SCIARA_RAYS && verdict.visibility < 0.9995;
        var surface: Surface;
        if CONTACT || SCIARA_TINTS || needs_all {
            surface = surface_at(pixel);
        }
        let is_away = is_behind(surface, emitter.towards);
        let is_touched = CONTACT && !is_away && is_in_contact(light, emitter, pixel, surface);
        passed = vec3f(f32(!is_touched));
        let start = select(select(0u, word_at(TREES).z, SCIARA_TINTS && !is_touched), word_at(TREES).x, needs_all);
        let depth_slack = pixel.quantum * select(1.0, abs(dot(surface.normal, pixel.towards_eye)), surface.sure);
        let bound = select(verdict.bound, NO_BLOCKER, SCIARA_TINTS);
        // A fence that faces away may have bars that do not, so that takes a ray too.
        let seems_dark = is_away || (verdict.visibility > 0.0 && verdict.visibility < NEARLY_SURE);
        let expected = select(select(NEVER, IF_CLEAR, verdict.visibility > 1.0 - NEARLY_SURE), IF_BLOCKED, seems_dark);
        let settles = select(IF_AGREED, expected, needs_all);
        let slack = slack_at(pixel.position) + 4.0 * depth_slack;
        // In a crease, rounding may put a point outside both walls, where a ray can pass their edge.
        let inwards = select(0.0, 4.0 * slack, any(surface.away != vec3f(0.0))) * pixel.towards_eye;
        job = Job(pixel.position + inwards, slack, surface.normal, bound, start, settles);
    }
    if !(SCIARA_RAYS || SCIARA_TINTS) {
        return vec4f(passed, 0.0);
    }
    return vec4f(passed, 1.0) * traced(light, vec2u(pixel.at), thread, job, served);
}

@compute @workgroup_size(TILE_PIXELS)
fn main(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
    let pixel = pixel_at(vec2i(tile.xy * TILE + clustered(thread)));
    // A contact shadow depends on other tiles' depths too.
    if !CONTACT {
        let known = textureLoad(refined, pixel.at, 0).x;
        let is_kept = select(known == 0u, known != 0u && known >> SCIARA_LIGHT_BITS == pixel.key, pixel.usable);
        if state.unchanged == 0u || (is_on_screen(pixel.at) && !is_kept) {
            atomicStore(&has_moved, 1u);
        }
        if workgroupUniformLoad(&has_moved) == 0u {
            return;
        }
    }

    let layers = state.layers;
    var layer = 1u;
    var first_unlisted = SCIARA_NO_LIGHT;
    var served = 0u;
    var codes = 0u;
    var suns = 0u;
    for (var sun = 0u; sun < SCIARA_MAX_SUNS; sun++) {
        suns |= u32(sciara_frame.suns[sun].end_level != 0) << sun;
    }
    // A word of bits for the suns, and then the lamps'.
    let first_word = first_near_word(tile.xy * TILE / NEAR_BLOCK);
    for (var word = 0u; word <= select(0u, near_words(), HAS_LAMPS); word++) {
        let first_light = select(SCIARA_MAX_SUNS + 32u * word - 32u, 0u, word == 0u);
        for (var left = select(near[first_word + max(word, 1u) - 1u], suns, word == 0u); left != 0u; left &= left - 1u) {
            let light = first_light + firstTrailingBit(left);
            if layer == layers || atomicLoad(&is_spent) != 0u {
                first_unlisted = min(first_unlisted, light);
            }
            let is_wanted = pixel.usable && first_unlisted == SCIARA_NO_LIGHT;
            let found = refine(light, pixel, is_wanted, thread, &served);
            if is_wanted && any(found.rgb != SCIARA_UNLISTED) {
                let entry = vec4u(sciara_entry_of(light, found.rgb, vec2u(pixel.at)));
                textureStore(refined, pixel.at, layer, entry);
                if BLENDS && code_of_pixels(found.w) != 0u {
                    textureStore(unblended, pixel.at, layer, entry);
                    codes |= code_of_pixels(found.w) << (CODE_BITS * (layer - 1u));
                }
                layer++;
            }
        }
    }
    if is_on_screen(pixel.at) {
        textureStore(refined, pixel.at, 0, vec4u(select(0u, (pixel.key << SCIARA_LIGHT_BITS) | first_unlisted, pixel.usable)));
        if BLENDS {
            textureStore(unblended, pixel.at, 0, vec4u(codes));
        }
        if pixel.usable && layer < layers {
            textureStore(refined, pixel.at, layer, vec4u(sciara_entry_of(SCIARA_NO_LIGHT, SCIARA_UNLISTED, vec2u(0u))));
        }
    }
}
