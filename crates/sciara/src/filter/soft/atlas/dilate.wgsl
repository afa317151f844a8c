// Joins the summaries around each square, in the pages at or beside a redrawn one.

@group(0) @binding(0) var<storage> redrawn: array<u32>;
@group(0) @binding(1) var squares: texture_2d_array<f32>;
@group(0) @binding(2) var pyramid: texture_storage_2d_array<rg32float, write>;

const THREADS = 64u;

fn summary_at(level: i32, square: vec2i) -> vec2f {
    return textureLoad(squares, sciara_square_at(textureDimensions(squares).y, u32(level), square), 0, 0).xy;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) page: vec3u, @builtin(num_workgroups) pages: vec3u, @builtin(local_invocation_index) thread: u32) {
    let around = intersection(Rect(vec2i(page.xy) - 1, vec2i(page.xy) + 1), Rect(vec2i(0), vec2i(pages.xy) - 1));
    var changed = 0u;
    for (var at = around.low; at.y <= around.high.y; at = next_in(around, at)) {
        changed |= redrawn[at.y * i32(pages.x) + at.x];
    }
    for (var level = 0u; level <= u32(SCIARA_COARSEST) && changed != 0u; level++) {
        let across = u32(SCIARA_PAGE_TILES) >> level;
        for (var place = thread; place < across * across; place += THREADS) {
            let square = vec2i(page.xy * across + vec2u(place % across, place / across));
            let summary = joined_summary(i32(level), square, vec2f(0.0, 2.0 * SCIARA_ATLAS_FLAT));
            textureStore(pyramid, sciara_square_at(textureDimensions(squares).y, level, square), 0, summary.xyxy);
        }
    }
}
