// Works out each pixel of the depth buffer for each lamp near it, with a workgroup to a tile.

@group(0) @binding(4) var depth_texture: DepthTexture;
@group(0) @binding(5) var<storage> near: array<u32>;
@group(0) @binding(6) var mask: texture_storage_2d_array<rgba16uint, write>;
@group(0) @binding(7) var<storage, read_write> kept: Kept;

struct Kept {
    // Changes with all that the mask depends on, but for the depth buffer.
    version: u32,
    // For each tile, a hash of the version and the depths that it was worked out from.
    hashes: array<u32>,
}

var<workgroup> hash: atomic<u32>;
var<workgroup> was_kept: u32;

// The bits of the greatest depth, and those of the least, inverted.
var<workgroup> depths: array<atomic<u32>, 2>;
var<workgroup> lists: array<array<atomic<u32>, 8>, 2>;
// For each list, the last lamp to light any of its pixels. Lamps take turns at the two pairs, so
// that one barrier is enough for each.
var<workgroup> lighting: array<array<atomic<u32>, 2>, 2>;

// Whether the mask already holds this tile. The hash is written with the tile, so a frame that is
// never submitted does no harm.
fn is_kept(tile: u32, pixel: Pixel, thread: u32) -> bool {
    atomicAdd(&hash, hash_with(hash_of(kept.version, 0u), vec4u(thread, bitcast<u32>(pixel.depth), u32(pixel.usable), 0u)));
    workgroupBarrier();
    if thread == 0u {
        let found = atomicLoad(&hash) | 1u;
        was_kept = u32(kept.hashes[tile] == found);
        kept.hashes[tile] = found;
    }
    return workgroupUniformLoad(&was_kept) != 0u;
}

fn list_of(pixel: Pixel) -> u32 {
    if pixel.usable {
        atomicMax(&depths[0], bitcast<u32>(pixel.depth));
        atomicMax(&depths[1], ~bitcast<u32>(pixel.depth));
    }
    workgroupBarrier();
    return u32(2.0 * pixel.depth > bitcast<f32>(atomicLoad(&depths[0])) + bitcast<f32>(~atomicLoad(&depths[1])));
}

// Whether a pixel at a join owes its filtered `visibility` to a leak. `out` is in the world's units.
fn leaks(index: u32, from_lamp: vec3f, out: vec3f, pixel: Pixel, visibility: f32) -> bool {
    var is_covered = true;
    for (var share = 1.0; share >= NEAREST_PROBE && is_covered; share *= 0.5) {
        let seen = sciara_seen_by(index, from_lamp + share * out, vec3f(0.0));
        is_covered = seen.room > 0.0 && is_leak(sciara_gap_over(seen), seen.spread, seen.texels_per_unit * pixel.texel, visibility);
    }
    return is_covered;
}

fn visibility_of(index: u32, pixel: Pixel, surface: Surface) -> f32 {
    let from_lamp = sciara_from_lamp(index, pixel.position);
    let distance = length(from_lamp);
    let towards = -from_lamp / max(distance, 1e-30);
    if (is_behind(surface, towards) && !rays_follow()) || distance > sciara_lamps[index].range + slack_of(length(pixel.position)) {
        return 0.0;
    }
    // The filter's cone covers any error in a normal that is only a guess.
    let seen = sciara_seen_by(index, from_lamp, facing_of(surface, towards).normal);
    if seen.room == 0.0 {
        return 0.0;
    }
    // The atlas knows a rectangle only as a disc, so it has no verdict on one.
    if rays_follow() && sciara_lamps[index].aspect > 0.0 {
        return 0.5;
    }
    let filtered = sciara_filter_atlas(seen);
    let visibility = filtered.visibility;
    if visibility > 0.0 && is_at_join(pixel, surface, towards) {
        let out = out_of_join(pixel, surface) / seen.texels_per_unit;
        if leaks(index, from_lamp, out, pixel, visibility) {
            return judged(0.0, true);
        }
    }
    return judged(visibility, filtered.is_close_call);
}

@compute @workgroup_size(SCIARA_LIST_TILE, SCIARA_LIST_TILE)
fn main(@builtin(workgroup_id) tile: vec3u, @builtin(num_workgroups) tiles: vec3u, @builtin(local_invocation_index) thread: u32) {
    let pixel = pixel_at(vec2i(tile.xy * SCIARA_LIST_TILE + clustered(thread)));
    if is_kept(tile.y * tiles.x + tile.x, pixel, thread) {
        return;
    }
    let surface = surface_at(pixel);
    let list = list_of(pixel);
    if pixel.usable {
        atomicOr(&lists[list][3], sciara_lap_of(pixel.key));
    }
    var words = vec4u(((pixel.key & SCIARA_LAMP_KEY_BITS) << 1u) | list, 0u, 0u, 0u);
    var listed = 0u;
    var turn = 0u;
    let first = first_near_word(tile.xy * SCIARA_LIST_TILE / NEAR_BLOCK);
    for (var word = 0u; word < near_words(); word++) {
        for (var left = near[first + word]; left != 0u; left &= left - 1u) {
            let index = 32u * word + firstTrailingBit(left);
            var byte = 0u;
            if pixel.usable && listed <= SCIARA_LIST_LAMPS {
                byte = u32(255.0 * visibility_of(index, pixel, surface) + 0.5);
            }
            turn ^= 1u;
            if byte != 0u {
                atomicStore(&lighting[turn][list], index + 1u);
                atomicStore(&lists[list][listed + u32(listed >= 3u)], index + 1u);
                words[1u + listed % 3u] |= (byte << (8u * (listed / 3u))) & 0xffffu;
            }
            workgroupBarrier();
            listed += u32(atomicLoad(&lighting[turn][list]) == index + 1u);
        }
    }
    if is_on_screen(pixel.at) {
        textureStore(mask, pixel.at, 0, select(vec4u(0u), words, pixel.usable));
    }
    workgroupBarrier();
    if thread < 4u {
        var texel: vec4u;
        for (var part = 0u; part < 4u; part++) {
            texel[part] = atomicLoad(&lists[thread / 2u][4u * (thread % 2u) + part]);
        }
        textureStore(mask, sciara_list_at(tile.xy * SCIARA_LIST_TILE, 0u) + vec2u(thread, 0u), 0, texel);
    }
}
