// Traces a tile's pixels for one light.
//
// The pixels that need rays are listed, and every thread takes its share of all their rays.

// What a pixel asks for.
struct Job {
    position: vec3f,
    slack: f32,
    normal: vec3f,
    // No blocker is further off than this.
    bound: f32,
    // The first tree for its rays, or 0 for no rays.
    start: u32,
    // When its first ray is enough.
    settles: u32,
}

const NEVER = 0u;
const IF_BLOCKED = 1u;
const IF_CLEAR = 2u;
// If all such pixels of the tile find the same, as under plain glass.
const IF_AGREED = 3u;

// What its rays have found.
struct Tally {
    // In `WHOLE`s, for each channel.
    dimmed: array<atomic<u32>, 3>,
    // The bits of the distance to the nearest blocker.
    nearest: atomic<u32>,
    self_shadowed: atomic<u32>,
}

const WHOLE = 4096.0;
// After a thread has taken this many steps, the tile leaves its other lights to the host.
const MOST_TILE_STEPS = 16384u;

var<workgroup> jobs: array<Job, TILE_PIXELS>;
var<workgroup> tallies: array<Tally, TILE_PIXELS>;
// From the start, the pixels that take many rays. From the end, the *scouts*, which take one.
var<workgroup> waiting: array<u32, TILE_PIXELS>;
// The two counts, in 16 bits each. It only grows, so that it needs no barrier to empty it.
var<workgroup> ever_waiting: atomic<u32>;
var<workgroup> any_scout: atomic<u32>;
// One more than the last light whose scouts disagreed.
var<workgroup> disputed: atomic<u32>;
var<workgroup> is_spent: atomic<u32>;

var<private> steps_taken: u32;

fn dimmed_at(place: u32) -> vec3f {
    let red = atomicLoad(&tallies[place].dimmed[0]);
    if !SCIARA_TINTS {
        return vec3f(f32(red) / WHOLE);
    }
    return vec3f(vec3u(red, atomicLoad(&tallies[place].dimmed[1]), atomicLoad(&tallies[place].dimmed[2]))) / WHOLE;
}

fn shoot(light: u32, corner: vec2u, place: u32, index: u32, count: u32) {
    let job = jobs[place];
    let aim = aim_at(sciara_emitter(light, job.position, 0.0), index, count, corner + vec2u(place % TILE, place / TILE));
    let towards_eye = -select(sciara_frame.forward, job.position, sciara_frame.perspective != 0u);
    let passage = cast_ray(Ray(job.position, aim.xyz, min(aim.w, job.bound), towards_eye, job.slack, light), job.start);
    steps_taken += passage.steps;
    if steps_taken > MOST_TILE_STEPS {
        atomicStore(&is_spent, 1u);
    }
    if passage.steps >= MOST_STEPS {
        atomicAdd(&state.cut_short, 1u);
    }
    let dimmed = vec3u(WHOLE * (1.0 - passage.passed) + 0.5);
    if any(dimmed != vec3u(0u)) {
        atomicAdd(&tallies[place].dimmed[0], dimmed.r);
        if SCIARA_TINTS {
            atomicAdd(&tallies[place].dimmed[1], dimmed.g);
            atomicAdd(&tallies[place].dimmed[2], dimmed.b);
        }
        atomicMin(&tallies[place].nearest, bitcast<u32>(passage.nearest));
        atomicAdd(&tallies[place].self_shadowed, u32(passage.is_self_shadowed));
    }
}

// The light that passes to a pixel, or 1 if it has no job, and the pixels that it was smoothed over.
// Every thread of the tile must call it, with the count of the pixels that have been `served` so far.
fn traced(light: u32, pixel: vec2u, thread: u32, job: Job, served: ptr<function, u32>) -> vec4f {
    let corner = pixel & vec2u(~(TILE - 1u));
    let place = (pixel.y - corner.y) * TILE + pixel.x - corner.x;
    let count = select(1u, sciara_frame.rays_per_pixel, sciara_emitter(light, vec3f(0.0), 0.0).spread > 0.0);
    if job.start != 0u {
        jobs[place] = job;
        atomicStore(&tallies[place].dimmed[0], 0u);
        atomicStore(&tallies[place].dimmed[1], 0u);
        atomicStore(&tallies[place].dimmed[2], 0u);
        atomicStore(&tallies[place].nearest, bitcast<u32>(NO_BLOCKER));
        atomicStore(&tallies[place].self_shadowed, 0u);
    }
    let seeks_accord = SCIARA_TINTS && job.start != 0u && job.settles == IF_AGREED;
    if seeks_accord {
        atomicStore(&any_scout, place);
    }

    var wanted = select(select(1u, count, job.settles == NEVER), 0u, job.start == 0u);
    var shot = 0u;
    var has_many = false;
    // In a second round, the scouts that have not settled take the rest of their rays.
    for (var round = 0u; round < 2u; round++) {
        let each = count - round;
        if wanted > shot {
            let is_scout = wanted < count;
            let before = atomicAdd(&ever_waiting, select(1u, 0x10000u, is_scout)) - *served;
            waiting[select(before & 0xffffu, TILE_PIXELS - 1u - (before >> 16u), is_scout)] = place;
            shot = wanted;
        }
        let listed = workgroupUniformLoad(&ever_waiting) - *served;
        if listed == 0u {
            break;
        }
        *served += listed;
        let many = (listed & 0xffffu) * each;
        let scouts = listed >> 16u;
        has_many |= many > 0u;
        if thread == 0u {
            atomicAdd(&state.rays, many + scouts);
        }
        for (var ray = thread; ray < many + scouts; ray += TILE_PIXELS) {
            let is_scout = ray >= many;
            shoot(light, corner, waiting[select(ray / each, TILE_PIXELS - 1u + many - ray, is_scout)], select(round + ray % each, 0u, is_scout), count);
        }
        workgroupBarrier();
        if scouts == 0u {
            break;
        }
        if SCIARA_TINTS {
            if seeks_accord && any(abs(dimmed_at(place) - dimmed_at(atomicLoad(&any_scout))) > vec3f(1.0 / 128.0)) {
                atomicStore(&disputed, light + 1u);
            }
            workgroupBarrier();
        }
        let is_settled = select(all(dimmed_at(place) == vec3f(f32(job.settles == IF_BLOCKED))), atomicLoad(&disputed) != light + 1u, seeks_accord);
        wanted = select(count, wanted, is_settled || wanted == 0u);
    }

    let mean = select(vec3f(1.0), 1.0 - dimmed_at(place) / f32(max(shot, 1u)), shot > 0u);
    if count == 1u || !has_many {
        return vec4f(mean, 0.0);
    }
    return denoised(light, place, mean, shot);
}
