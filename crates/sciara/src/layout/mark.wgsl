// Each pixel asks for the tile that it falls in, on the level whose texels match it.

@group(0) @binding(0) var<uniform> frame: SciaraFrame;
@group(0) @binding(1) var<uniform> levels: array<SciaraLevel, SCIARA_MAX_LEVELS>;
@group(0) @binding(2) var depth_texture: DepthTexture;
@group(0) @binding(3) var<storage, read_write> requests: array<atomic<u32>>;

// A thread takes a square of pixels. They mostly share a page, so it mostly asks once.
const MARK_BLOCK = 4u;

fn request(entry: u32, tiles: u32) {
    if tiles != 0u && (atomicLoad(&requests[entry]) & tiles) != tiles {
        atomicOr(&requests[entry], tiles);
    }
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    let sun = frame.suns[group.z];
    let local_from_clip = frame.local_from_clip;
    let texel_from_local = frame.texel_from_local;
    let texel_per_distance = frame.texel_per_distance;
    let corner = frame.corner;
    let size = frame.size;

    var entry = 0u;
    var tiles = 0u;
    for (var index = 0u; index < MARK_BLOCK * MARK_BLOCK * depth_samples(); index++) {
        let pixel = min(id.xy * MARK_BLOCK + vec2u(index, index / MARK_BLOCK) % MARK_BLOCK, size - 1u);
        let depth = textureLoad(depth_texture, corner + pixel, index / (MARK_BLOCK * MARK_BLOCK));
        if !is_surface(depth) {
            continue;
        }
        let local = unproject(local_from_clip, size, pixel, depth);
        let light = sun.light_from_local * local;
        var level = sciara_level_above(sun, sciara_texel_wanted(texel_from_local, texel_per_distance, local));
        var at: vec2f;
        loop {
            at = sciara_in_level(levels[level].level_from_light, light).xy;
            level += i32(!sciara_in_window(at));
            continuing {
                break if sciara_in_window(at) || level >= sun.end_level;
            }
        }
        if level >= sun.end_level {
            continue;
        }
        let here = sciara_entry(level, vec2i(at) >> vec2u(SCIARA_PAGE_SHIFT));
        if here != entry {
            request(entry, tiles);
            entry = here;
            tiles = 0u;
        }
        tiles |= tile_bits((vec2u(at) >> vec2u(SCIARA_TILE_SHIFT)) % u32(SCIARA_PAGE_TILES));
    }
    request(entry, tiles);
}
