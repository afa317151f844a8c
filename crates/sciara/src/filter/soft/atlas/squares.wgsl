// Summarises the squares of each redrawn page of the atlas, with a workgroup to a quarter.

@group(0) @binding(0) var<storage> redrawn: array<u32>;
@group(0) @binding(1) var heights: texture_2d_array<f32>;
@group(0) @binding(2) var squares: texture_storage_2d_array<rg32float, write>;

var<workgroup> summaries: array<array<vec2f, 8>, 8>;

fn quad_at(slot: u32, texel: vec2i) -> vec4f {
    return vec4f(
        textureLoad(heights, texel, 0, 0).x,
        textureLoad(heights, texel + vec2i(0, 1), 0, 0).x,
        textureLoad(heights, texel + vec2i(1, 0), 0, 0).x,
        textureLoad(heights, texel + 1, 0, 0).x,
    );
}

@compute @workgroup_size(8, 8)
fn main(@builtin(workgroup_id) quarter: vec3u, @builtin(num_workgroups) quarters: vec3u, @builtin(global_invocation_id) tile: vec3u) {
    let page = quarter.xy / 2u;
    let own = 8u * (quarter.xy % 2u);
    if !tiles_meet(redrawn[page.y * (quarters.x / 2u) + page.x], cells_between(own, own + 7u)) {
        return;
    }
    var summary = summary_of(0u, vec2i(tile.xy) * SCIARA_TILE_TEXELS, vec2f(0.0, SCIARA_ATLAS_FLAT));
    let at = tile.xy % 8u;
    for (var level = 0u; level <= u32(SCIARA_COARSEST); level++) {
        let step = 1u << level;
        if all(at % step == vec2u(0u)) {
            textureStore(squares, sciara_square_at(8u * quarters.x, level, vec2i(tile.xy / step)), 0, summary.xyxy);
        }
        // No larger square counts as flat, so the least of both numbers joins them.
        summaries[at.y][at.x] = vec2f(summary.x, -abs(summary.y));
        workgroupBarrier();
        let other = at ^ vec2u(step & 7u);
        summary = min(min(summaries[at.y][at.x], summaries[at.y][other.x]), min(summaries[other.y][at.x], summaries[other.y][other.x]));
        workgroupBarrier();
    }
}
