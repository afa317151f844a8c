// Turns each request into votes for its page, for the neighbours that a filter reaches into, and
// for the same place on every coarser level.
//
// The coarser pages serve wide penumbrae, and stand in for any page that the pool cannot hold.

@group(0) @binding(0) var<uniform> frame: SciaraFrame;
@group(0) @binding(1) var<uniform> plan: Plan;
@group(0) @binding(2) var<uniform> levels: array<SciaraLevel, SCIARA_MAX_LEVELS>;
@group(0) @binding(3) var<storage, read_write> requests: Requests;
@group(0) @binding(4) var<storage, read_write> votes: array<atomic<u32>>;

// What a page of the view's volume is worth, though no pixel may be in it.
const VOLUME_VOTES = 1024u * PIXEL_VOTE;
// One request adds at most this to a page, so that sums stay within a word.
const MOST_VOTES = 4194304.0;

fn volume_texels(level: i32) -> Rect {
    let shift = vec2f((plan.levels[level].base_page - levels[level].first_page) * SCIARA_PAGE_TEXELS);
    let volume = plan.levels[level].volume;
    return texels_between(volume.xy + shift, volume.zw + shift, WINDOW);
}

// The flat box around the centres of some of a level's texels.
fn local_box(level: SciaraLevel, texels: Rect) -> TurnedBox {
    let rows = level.level_from_local;
    let axes = sciara_axes(rows) * (1.0 / dot(rows[0].xyz, rows[0].xyz));
    let centre = vec3f(0.5 * vec2f(texels.low + texels.high + 1), level.focus_height) - sciara_in_level(rows, vec3f(0.0));
    let half = 0.5 * vec2f(texels.high - texels.low);
    return TurnedBox(axes * centre, mat3x3f(axes[0] * half.x, axes[1] * half.y, vec3f(0.0)), 0.0);
}

fn area(rect: Rect) -> f32 {
    let size = vec2f(rect.high - rect.low + 1);
    return size.x * size.y;
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    let own = i32(group.z);
    let page = vec2i(id.xy);
    let sun = group.z / SCIARA_LEVELS_PER_SUN;
    let top = frame.suns[sun].top_level;
    let own_entry = sciara_entry(own, page);
    let request = vec2u(atomicLoad(&requests.pages[own_entry][0]), atomicLoad(&requests.pages[own_entry][1]));
    let volume = tiles_of(volume_texels(own), page);
    if frame.suns[sun].end_level == 0 {
        return;
    }
    if own == top && volume != 0u {
        // Its volume holds all the casters, so with these pages no shadow is ever missing.
        atomicMax(&votes[own_entry], 0xffffffffu);
    }
    // With no depth buffer, a receiver may be anywhere.
    if own > top && volume != 0u && (own <= atomicLoad(&requests.widest_levels[sun]) || all(frame.size == vec2u(0u))) {
        atomicMax(&votes[own_entry], u32(MOST_VOTES) | NEEDED);
    }
    if own >= top || (request.x | volume) == 0u {
        return;
    }

    let texels = texels_of(request.x | volume, page);
    let asked = local_box(levels[own], texels);
    var worth = f32(request.y + select(0u, VOLUME_VOTES, volume != 0u));
    for (var level = own; level < top; level++) {
        let box = box_in_level(levels[level].level_from_local, asked);
        let reach = box.half.xy + f32(SCIARA_TILE_TEXELS) + 0.5;
        let reached = texels_between(box.centre.xy - reach, box.centre.xy + reach, WINDOW);
        let pages = pages_of(reached);
        for (var y = pages.low.y; y <= pages.high.y; y++) {
            for (var x = pages.low.x; x <= pages.high.x; x++) {
                let share = area(intersection(reached, texels_of(ALL_TILES, vec2i(x, y)))) / area(reached);
                let entry = sciara_entry(level, vec2i(x, y));
                atomicAdd(&votes[entry], u32(min(worth * share * share, MOST_VOTES)) & ~NEEDED);
                atomicOr(&votes[entry], NEEDED);
            }
        }
        // A coarser page matters more: it is the fallback of this one.
        worth *= select(1.25, 2.0, level - own < 3);
    }
}
