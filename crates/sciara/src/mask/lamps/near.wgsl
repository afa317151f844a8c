// Finds the lamps whose range meets the box round a block's surfaces.

@group(0) @binding(2) var depth_texture: DepthTexture;
// For each block, a bit for each lamp.
@group(0) @binding(3) var<storage, read_write> near: array<u32>;

const THREADS = 64u;

// The highest corner, and the negation of the lowest.
var<workgroup> boxes: array<mat2x3f, THREADS>;
var<workgroup> found: array<atomic<u32>, SCIARA_MAX_LAMPS / 32u>;

fn joined(a: mat2x3f, b: mat2x3f) -> mat2x3f {
    return mat2x3f(max(a[0], b[0]), max(a[1], b[1]));
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) thread: u32) {
    var box = mat2x3f(vec3f(-1e18), vec3f(-1e18));
    for (var place = thread; place < NEAR_BLOCK * NEAR_BLOCK; place += THREADS) {
        let pixel = vec2i(block.xy * NEAR_BLOCK + vec2u(place % NEAR_BLOCK, place / NEAR_BLOCK));
        let depth = depth_at(pixel);
        if is_surface(depth) {
            let point = point_at(pixel, depth);
            box = joined(box, mat2x3f(point, -point));
        }
    }
    for (var step = 1u; step < THREADS; step *= 2u) {
        boxes[thread] = box;
        workgroupBarrier();
        box = joined(box, boxes[thread ^ step]);
        workgroupBarrier();
    }
    let slack = slack_of(length(max(box[0], box[1])));
    for (var index = thread; index < 32u * near_words(); index += THREADS) {
        let lamp = -sciara_from_lamp(index, vec3f(0.0));
        let outside = max(max(lamp - box[0], -box[1] - lamp), vec3f(0.0));
        if sciara_lamps[index].face_count != 0u && box[0].x >= -box[1].x && length(outside) <= sciara_lamps[index].range + slack {
            atomicOr(&found[index / 32u], 1u << (index % 32u));
        }
    }
    workgroupBarrier();
    for (var word = thread; word < near_words(); word += THREADS) {
        near[first_near_word(block.xy) + word] = atomicLoad(&found[word]);
    }
}
