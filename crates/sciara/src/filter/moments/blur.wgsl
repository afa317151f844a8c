// Turns a block of heights into moments, and blurs them: along rows into workgroup memory, and then
// down columns. Like the maps, it wraps round.

@group(0) @binding(0) var<uniform> frame: SciaraFrame;
@group(0) @binding(1) var<uniform> maps: SciaraMaps;
@group(0) @binding(2) var<storage> blocks: Queue;
@group(0) @binding(3) var heights: texture_2d_array<f32>;
@group(0) @binding(4) var moments: MomentTexture;

const ROWS = BLUR_BLOCK + 2 * BLUR_RADIUS;

var<workgroup> rows: array<array<vec4f, BLUR_BLOCK>, ROWS>;

fn weights(distances: vec4i) -> vec4f {
    return vec4f(max(BLUR_RADIUS + 1 - abs(distances), vec4i(0))) / f32((BLUR_RADIUS + 1) * (BLUR_RADIUS + 1));
}

fn moments_at(texel: vec2i, layer: u32, range: vec2f) -> vec4f {
    const SAMPLES = SAMPLES_ACROSS * SAMPLES_ACROSS;
    let size = i32(maps.stored_size);
    let wrapped = texel + select(vec2i(0), vec2i(size), texel < vec2i(0)) - select(vec2i(0), vec2i(size), texel >= vec2i(size));
    var sum = vec4f(0.0);
    for (var index = 0; index < SAMPLES; index++) {
        let stored = textureLoad(heights, wrapped * SAMPLES_ACROSS + vec2i(index & 1, index >> 1u), layer, 0).x;
        sum += sciara_warp(sciara_depth(stored / SCIARA_STORED_PER_TEXEL, range), frame.tuning) / f32(SAMPLES);
    }
    return sum;
}

// Four neighbours at once, since they read mostly the same texels.
fn blur_row(corner: vec2i, layer: u32, row: i32, first: i32) {
    let range = maps.maps[layer].heights;
    var sums: mat4x4f;
    for (var x = -BLUR_RADIUS; x < BLUR_RADIUS + 4; x++) {
        let read = moments_at(corner + vec2i(first + x, row - BLUR_RADIUS), layer, range);
        let shares = weights(x - vec4i(0, 1, 2, 3));
        sums += mat4x4f(read * shares.x, read * shares.y, read * shares.z, read * shares.w);
    }
    for (var index = 0; index < 4; index++) {
        rows[row][first + index] = sums[index];
    }
}

// The 2 × 2 texels from `at`, in rows.
fn blur_columns(at: vec2i) -> mat4x4f {
    var sums: mat4x4f;
    for (var y = 0; y < 2 * BLUR_RADIUS + 2; y++) {
        let left = rows[at.y + y][at.x];
        let right = rows[at.y + y][at.x + 1];
        let shares = weights(y - BLUR_RADIUS - vec4i(0, 0, 1, 1));
        sums += mat4x4f(left * shares.x, right * shares.y, left * shares.z, right * shares.w);
    }
    return sums;
}

@compute @workgroup_size(8, 8)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u, @builtin(local_invocation_index) index: u32) {
    if queue_group(group) >= blocks.count {
        return;
    }
    let block = blocks.items[queue_group(group)];
    let corner = vec2i(block.xy);
    for (var job = i32(index); job < 4 * ROWS; job += 64) {
        blur_row(corner, block.z, job / 4, 4 * (job % 4));
    }
    workgroupBarrier();
    let at = 2 * vec2i(thread.xy);
    let quad = blur_columns(at);
    for (var texel = 0; texel < 4; texel++) {
        textureStore(moments, corner + at + vec2i(texel & 1, texel >> 1u), block.z, sciara_encode(quad[texel]));
    }
    store_mips(block.xyz, thread.xy, quad * vec4f(0.25));
}
