// Pixels vote for the pages that they fall in.
//
// Each votes on the level whose texels match it. Where the depth buffer is rough there is fine
// geometry, whose shadows are as fine, so those pixels also cast lighter votes on finer levels.
// A thread samples the diagonal of a square of pixels, which meets every row and column.

@group(0) @binding(0) var<uniform> frame: SciaraFrame;
@group(0) @binding(1) var<uniform> levels: array<SciaraLevel, SCIARA_MAX_LEVELS>;
@group(0) @binding(2) var depth_texture: DepthTexture;
@group(0) @binding(3) var<storage, read_write> requests: Requests;
@group(0) @binding(4) var<storage, read_write> votes: array<atomic<u32>>;

const MARK_BLOCK = 4u;
// A diagonal is rough if it bends by more than this many texels.
const ROUGH_TEXELS = 0.75;
// How much more a rough pixel gains from a finer page than a smooth one does.
const ROUGH_GAIN = 12u;

struct Sample {
    local: vec3f,
    texel: f32,
    seen: bool,
}

fn sample_at(block: vec2u, step: u32) -> Sample {
    let pixel = block * MARK_BLOCK + step;
    let depth = textureLoad(depth_texture, frame.corner + min(pixel, frame.size - 1u), 0);
    let seen = is_surface(depth) && all(block * MARK_BLOCK < frame.size);
    let local = unproject(frame.local_from_clip, frame.size, vec2i(min(pixel, frame.size - 1u)), select(0.5, depth, seen));
    return Sample(local, sciara_texel_wanted(frame.texel_from_local, frame.texel_per_distance, local), seen);
}

fn bends(a: Sample, b: Sample, c: Sample) -> bool {
    let bend = length(a.local + c.local - 2.0 * b.local);
    return a.seen != c.seen || a.seen != b.seen || bend > ROUGH_TEXELS * b.texel + 0.05 * distance(a.local, c.local);
}

fn vote(sun: SciaraSun, sample: Sample, rough: bool) {
    let own = sciara_own_level(sun, sample.texel);
    let weight = PIXEL_VOTE * select(1u, ROUGH_GAIN, rough);
    var level = select(own, max(own - frame.finer_levels, sun.first_level), rough);
    for (; sample.seen && level <= sun.top_level; level++) {
        let level_from_local = levels[level].level_from_local;
        let at = sciara_in_level(level_from_local, sample.local).xy;
        if !sciara_in_window(at) {
            continue;
        }
        let entry = sciara_entry(level, vec2i(at) >> vec2u(SCIARA_PAGE_SHIFT));
        // Error is in proportion to texel size, so that is what a page is worth to a pixel.
        let worth = u32(f32(weight) * min(1.0 / (sciara_texels_per_unit(level_from_local) * sample.texel), 2.0));
        if level < own {
            atomicAdd(&votes[entry], worth & ~NEEDED);
            continue;
        }
        let tiles = tile_under(vec2i(at));
        if (atomicLoad(&requests.pages[entry][0]) & tiles) != tiles {
            atomicOr(&requests.pages[entry][0], tiles);
        }
        atomicAdd(&requests.pages[entry][1], worth);
        break;
    }
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    let sun = frame.suns[group.z];
    var samples = array(sample_at(id.xy, 0u), sample_at(id.xy, 1u), sample_at(id.xy, 2u), sample_at(id.xy, 3u));
    let rough = bends(samples[0], samples[1], samples[2]) || bends(samples[1], samples[2], samples[3]);
    for (var step = 0u; step < MARK_BLOCK; step++) {
        vote(sun, samples[step], rough);
        let widest = sciara_widest_level(sun, samples[step].local);
        if samples[step].seen && widest > sun.top_level && widest > atomicLoad(&requests.widest_levels[group.z]) {
            atomicMax(&requests.widest_levels[group.z], widest);
        }
    }
}
