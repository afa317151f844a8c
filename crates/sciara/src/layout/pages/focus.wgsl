// Places each level's window over what the camera sees.
//
// A window around the eye would do for a wide lens, but a long lens or an orthographic camera
// looks at things that are many windows away.

@group(0) @binding(0) var<uniform> frame: SciaraFrame;
@group(0) @binding(1) var<uniform> plan: Plan;
@group(0) @binding(2) var depth_texture: DepthTexture;
@group(0) @binding(3) var<storage, read_write> levels: array<SciaraLevel, SCIARA_MAX_LEVELS>;

const PROBES = vec2u(16u, SCIARA_MAX_LEVELS / 16u);

// A depth, and 1 if a surface was seen there.
var<workgroup> probes: array<vec2f, SCIARA_MAX_LEVELS>;

@compute @workgroup_size(PROBES.x, PROBES.y)
fn main(@builtin(local_invocation_id) probe: vec3u, @builtin(local_invocation_index) level: u32) {
    let pixel = (2u * probe.xy + 1u) * frame.size / (2u * PROBES);
    let depth = textureLoad(depth_texture, frame.corner + pixel, 0);
    if is_surface(depth) && all(pixel < frame.size) {
        probes[level] = vec2f(dot(frame.forward, unproject(frame.local_from_clip, frame.size, vec2i(pixel), depth)), 1.0);
    }
    workgroupBarrier();
    var sum = vec2f(0.0);
    var nearest = 3e38;
    for (var index = 0u; index < SCIARA_MAX_LEVELS; index++) {
        sum += probes[index];
        nearest = select(nearest, min(nearest, probes[index].x), probes[index].y > 0.0);
    }

    let planned = plan.levels[level];
    let mean = sum.x / max(sum.y, 1.0);
    // A level that is a little too fine for every pixel goes to them, to add detail.
    let too_fine = nearest / planned.depth_served;
    let adds_detail = too_fine > 1.0 && too_fine < f32(1u << u32(frame.finer_levels));
    let focus = select(clamp(mean, planned.focus_range.x, planned.focus_range.y), min(mean, 2.0 * nearest), adds_detail);
    let centre = planned.centre + planned.focus_step * focus;
    let shift = vec2i(round(centre.xy / f32(SCIARA_PAGE_TEXELS))) - SCIARA_WINDOW_PAGES / 2;
    var rows = planned.level_from_local;
    rows[0].w -= f32(shift.x * SCIARA_PAGE_TEXELS);
    rows[1].w -= f32(shift.y * SCIARA_PAGE_TEXELS);
    levels[level] = SciaraLevel(rows, planned.base_page + shift, planned.epoch, centre.z);
}
