// Moves each map onto its box, with a workgroup to a sun. One that has no points stays as planned.

// A map keeps its texels for as long as its fit and the frame's stamp are the same.
struct Fit {
    // The box's corner, with the floor for its height; and the width of a texel.
    corner: vec4f,
    heights: vec2f,
    stamp: u32,
    epoch: u32,
}

@group(0) @binding(3) var<storage, read_write> maps: SciaraMaps;
@group(0) @binding(4) var<storage, read_write> levels: array<SciaraLevel, SCIARA_MAX_LEVELS>;
@group(0) @binding(5) var<storage, read_write> fits: array<Fit, SCIARA_MAX_MAPS>;

// The bit that tells these epochs from the CPU's.
const FITTED = 0x80000000u;

fn corner_of(map: u32, first: u32) -> vec3f {
    return vec3f(value_of(atomicLoad(&seen.boxes[map][first])), value_of(atomicLoad(&seen.boxes[map][first + 1u])), value_of(atomicLoad(&seen.boxes[map][first + 2u])));
}

// Its size and place are rounded, so that a mover in view seldom changes it.
fn fit_around(low: vec3f, high: vec3f) -> Fit {
    // A pixel's other samples, and points near those seen, should be inside it too.
    let pixel = sciara_texel_wanted(frame.texel_from_local, frame.texel_per_distance, frame.forward * length(high));
    let needed = max(high.x - low.x, high.y - low.y) + 16.0 * pixel;
    let share = max(31.0 / 32.0 - 2.0 * maps.margin / maps.size, 0.25);
    let width = exp2(ceil(16.0 * log2(needed / share)) / 16.0);
    let step = width / 32.0;
    let corner = round((low.xy + high.xy - width) / (2.0 * step)) * step;
    let heights = vec2f(floor(low.z / step) - 4.0, ceil(high.z / step) + 4.0) * step;
    return Fit(vec4f(corner, heights.x - width, width / maps.size), heights, frame.stamp, 0u);
}

@compute @workgroup_size(8)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
    let number = group.x * maps.per_sun + index;
    if index >= u32(rules.count) || frame.suns[group.x].end_level == 0 || atomicLoad(&seen.depths[0]) == 0u {
        return;
    }
    var map = maps.maps[number];
    if index + 1u < u32(rules.count) {
        let handover = handover_to(seen_depths(), index + 1u);
        map.end_depth = handover.y;
        map.fade_per_depth = 1.0 / max(handover.y - handover.x, 1e-30);
    }
    if atomicLoad(&seen.boxes[number][0]) != 0u {
        let old = fits[number];
        var fit = fit_around(-corner_of(number, 0u), corner_of(number, 3u));
        let same = all(fit.corner == old.corner) && all(fit.heights == old.heights) && fit.stamp == old.stamp;
        fit.epoch = (old.epoch + u32(!same)) | FITTED;
        fits[number] = fit;

        let axes = unit_axes(map);
        let per_texel = 1.0 / fit.corner.w;
        map.map_from_local = mat3x4f(vec4f(axes[0], -fit.corner.x), vec4f(axes[1], -fit.corner.y), vec4f(axes[2], -fit.corner.z)) * per_texel;
        map.corner = vec2f(floor(0.5 * (maps.stored_size - maps.size)));
        map.heights = (fit.heights - fit.corner.z) * per_texel;
        map.lowest = map.heights.x;
        map.first_texel = vec2i(0);
        let shift = mat3x4f(vec4f(0.0, 0.0, 0.0, map.corner.x), vec4f(0.0, 0.0, 0.0, map.corner.y), vec4f(0.0));
        levels[group.x * SCIARA_LEVELS_PER_SUN + index] = SciaraLevel((map.map_from_local + shift) * maps.samples_across, vec2i(0), fit.epoch, 0.0);
    }
    maps.maps[number] = map;
}
