// Blends wide penumbrae across the edges of tiles, each of which was denoised by itself.

@group(0) @binding(0) var<uniform> sciara_frame: SciaraFrame;
@group(0) @binding(1) var depth_texture: DepthTexture;
@group(0) @binding(2) var unblended: texture_2d_array<u32>;
@group(0) @binding(3) var refined: texture_storage_2d_array<r32uint, write>;

// Taps come in opposite pairs, so that a slope stays as it is.
const PAIRS = 6;
const FURTHEST_TAP = 6.0;

// A neighbour's value for a light, and its weight.
fn tap(at: vec2i, light: u32, position: vec3f, reach: f32) -> vec4f {
    var entry = ~0u;
    var layer = 1u;
    for (var codes = select(0u, textureLoad(unblended, at, 0, 0).x, is_on_screen(at)); codes != 0u && sciara_light_of(entry) != light; codes >>= CODE_BITS) {
        entry = select(~0u, textureLoad(unblended, at, layer, 0).x, code_in(codes) != 0u);
        layer++;
    }
    return vec4f(sciara_value_of(entry), f32(sciara_light_of(entry) == light && distance(point_at(at, depth_at(at)), position) < reach));
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let at = vec2i(id.xy);
    var layer = 0u;
    for (var codes = select(0u, textureLoad(unblended, at, 0, 0).x, is_on_screen(at)); codes != 0u; codes >>= CODE_BITS) {
        layer++;
        if code_in(codes) == 0u {
            continue;
        }
        let pixel = pixel_at(at);
        let entry = textureLoad(unblended, at, layer, 0).x;
        let light = sciara_light_of(entry);
        let pixels = pixels_of_code(code_in(codes));
        let reach = pixels * length(pixel.tangents[0]);
        var sum = vec4f(sciara_value_of(entry), 1.0);
        for (var pair = 0; pair < PAIRS; pair++) {
            let offset = vec2i(round(sciara_disc(2 * pair + 1, 2 * PAIRS, 0.0) * min(0.7 * pixels, FURTHEST_TAP)));
            let one = tap(at + offset, light, pixel.position, reach);
            let other = tap(at - offset, light, pixel.position, reach);
            sum += (one + other) * one.w * other.w;
        }
        textureStore(refined, at, layer, vec4u(sciara_entry_of(light, sum.rgb / sum.w, id.xy)));
    }
}
