// A block's mipmaps, for `blur.wgsl`.

@group(0) @binding(5) var mip_1: MomentTexture;
@group(0) @binding(6) var mip_2: MomentTexture;
@group(0) @binding(7) var mip_3: MomentTexture;

var<workgroup> means: array<array<vec4f, 8>, 8>;

// Leaves the mean of the 2 × 2 that are `step` apart from `at` in the first of them.
fn merge(at: vec2u, step: u32) -> vec4f {
    let four = mat4x4f(means[at.y][at.x], means[at.y][at.x + step], means[at.y + step][at.x], means[at.y + step][at.x + step]);
    means[at.y][at.x] = four * vec4f(0.25);
    return means[at.y][at.x];
}

// Every thread calls it, with the mean of its own four texels.
fn store_mips(block: vec3u, thread: vec2u, mean: vec4f) {
    means[thread.y][thread.x] = mean;
    textureStore(mip_1, block.xy / 2u + thread, block.z, sciara_encode(mean));
    workgroupBarrier();
    if all(thread % 2u == vec2u(0u)) {
        textureStore(mip_2, block.xy / 4u + thread / 2u, block.z, sciara_encode(merge(thread, 1u)));
    }
    workgroupBarrier();
    if all(thread % 4u == vec2u(0u)) {
        textureStore(mip_3, block.xy / 8u + thread / 4u, block.z, sciara_encode(merge(thread, 2u)));
    }
}
