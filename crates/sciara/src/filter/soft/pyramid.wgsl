// Finds the lowest and highest texel of ever larger squares of the lamps' atlas, with a workgroup to
// a page. The levels lie side by side, the one with the smallest squares first.

@group(0) @binding(0) var<storage> redrawn: array<u32>;
@group(0) @binding(1) var heights: texture_2d_array<f32>;
@group(0) @binding(2) var pyramid: texture_storage_2d_array<rg32float, write>;

const SQUARE = 16u;

// The highest, and the negation of the lowest.
var<workgroup> bounds: array<array<vec2f, 8>, 8>;

@compute @workgroup_size(8, 8)
fn main(@builtin(workgroup_id) page: vec3u, @builtin(num_workgroups) pages: vec3u, @builtin(global_invocation_id) id: vec3u) {
    if redrawn[page.y * pages.x + page.x] == 0u {
        return;
    }
    var most = vec2f(0.0, -1.0);
    for (var texel = 0u; texel < SQUARE * SQUARE; texel++) {
        let height = textureLoad(heights, id.xy * SQUARE + vec2u(texel % SQUARE, texel / SQUARE), 0, 0).x;
        most = max(most, vec2f(height, -height));
    }
    let at = id.xy % 8u;
    let width = 16u * pages.x;
    for (var level = 0u; level < 4u; level++) {
        let step = 1u << level;
        let is_first = all(at % step == vec2u(0u));
        if is_first {
            textureStore(pyramid, vec2u(width - (width >> level), 0u) + id.xy / step, 0, vec4f(-most.y, most.x, 0.0, 0.0));
        }
        bounds[at.y][at.x] = most;
        workgroupBarrier();
        let other = at ^ vec2u(step & 7u);
        most = max(max(most, bounds[at.y][other.x]), max(bounds[other.y][at.x], bounds[other.y][other.x]));
        workgroupBarrier();
    }
}
