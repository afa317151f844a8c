// Smooths the noise out of a tile's penumbrae, from this frame's rays alone.
//
// A blocker's distance says how wide its penumbra is. Each pixel fits a plane to its neighbours
// within a share of the narrowest one nearby. Unlike a mean, that is not biased at the tile's edge.

// Of a penumbra's radius.
const SMOOTH_SHARE = 0.8;

// What each pixel's rays let through, and how far that may be smoothed: negative to leave it out.
var<workgroup> samples: array<vec4f, TILE_PIXELS>;
// The furthest of those in pixels, under the light's number so that it only grows.
var<workgroup> widest: atomic<u32>;

fn reach_of(light: u32, place: u32, shot: u32, pixel_width: f32) -> f32 {
    let self_shadowed = atomicLoad(&tallies[place].self_shadowed);
    let nearest = bitcast<f32>(atomicLoad(&tallies[place].nearest));
    let emitter = sciara_emitter(light, jobs[place].position, 0.0);
    let radius = emitter.spread * nearest / max(1.0 - nearest / emitter.distance, 1e-3);
    // Where part of the light is under the surface's own horizon, that is so all around.
    let unblocked = select(NO_BLOCKER, f32(TILE) * pixel_width, self_shadowed > 0u);
    return select(select(SMOOTH_SHARE * radius, unblocked, nearest == NO_BLOCKER), -1.0, shot < 2u || 3u * self_shadowed > 2u * shot);
}

// With the pixels that it was smoothed over.
fn denoised(light: u32, place: u32, mean: vec3f, shot: u32) -> vec4f {
    let job = jobs[place];
    let pixel_width = pixel_width_at(job.position);
    let own_reach = reach_of(light, place, shot, pixel_width);
    samples[place] = vec4f(mean, own_reach);
    if own_reach > pixel_width && own_reach < NO_BLOCKER {
        atomicMax(&widest, (light << 3u) | u32(min(own_reach / pixel_width, f32(TILE - 1u))));
    }
    workgroupBarrier();

    var result = vec4f(mean, 0.0);
    let window = i32(atomicLoad(&widest)) - i32(light << 3u);
    if window > 0 && own_reach > pixel_width {
        let at = vec2i(vec2u(place % TILE, place / TILE));
        let around = Rect(max(at - window, vec2i(0)), min(at + window, vec2i(i32(TILE) - 1)));
        var reach = own_reach;
        for (var other = around.low; other.y <= around.high.y; other = next_in(around, other)) {
            let index = other.y * i32(TILE) + other.x;
            if samples[index].w >= 0.0 {
                reach = min(reach, max(samples[index].w, distance(jobs[index].position, job.position)));
            }
        }
        if reach > pixel_width && reach < NO_BLOCKER {
            let axes = axes_around(sciara_emitter(light, job.position, 0.0).towards);
            result = vec4f(fitted(job, around, axes * (1.0 / reach)), reach / pixel_width);
        }
    }
    workgroupBarrier();
    return result;
}

// Weighted least squares, across the light. `axes` turn an offset into a share of the reach.
fn fitted(job: Job, around: Rect, axes: mat3x3f) -> vec3f {
    // The sums of the products of (1, x, y) with itself, and with each channel.
    var moments = mat3x3f();
    var sums = mat3x3f();
    for (var other = around.low; other.y <= around.high.y; other = next_in(around, other)) {
        let index = other.y * i32(TILE) + other.x;
        let offset = (jobs[index].position - job.position) * axes;
        if samples[index].w >= 0.0 && dot(jobs[index].normal, job.normal) >= 0.0 {
            let terms = vec3f(1.0, offset.xy);
            let weighted = terms * max(1.0 - dot(offset, offset), 0.0);
            moments += mat3x3f(weighted, weighted * terms.y, weighted * terms.z);
            sums += mat3x3f(weighted * samples[index].r, weighted * samples[index].g, weighted * samples[index].b);
        }
    }
    // Pixels in a line say nothing of the slope across it.
    let stiffness = 0.02 * (moments[1].y + moments[2].z) + 1e-9;
    let first_row = cross(moments[1] + vec3f(0.0, stiffness, 0.0), moments[2] + vec3f(0.0, 0.0, stiffness));
    return saturate(first_row * sums / dot(first_row, moments[0]));
}
