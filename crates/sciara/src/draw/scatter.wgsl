// The rasteriser for small triangles: one thread walks the rows, and writes each texel by itself.
//
// Heights are positive floats, whose bits are in the same order as their values, so `atomicMax`
// is the depth test.

// A triangle is small if scattering it takes up to about this many steps.
const SMALL_COST = 64.0;

fn scatter_cost(triangle: Projected, texels: Rect) -> f32 {
    let size = vec2f(texels.high - texels.low + 1);
    return min(size.x * size.y, area_of(triangle)) + 0.5 * size.y;
}

// The most steps that a thread takes by itself, when the list of large triangles is this full. It
// grows without end as the list fills, so there is always room for the largest.
fn allowance(fullness: f32) -> f32 {
    let squeeze = 0.6 / max(1.0 - fullness, 1e-3);
    return SMALL_COST * max(squeeze * squeeze, 1.0);
}

fn scatter(triangle: Projected, holes: Holes, level: i32, layer: u32, texels: Rect) {
    let planes = planes_of(triangle, texels.low);
    let last = texels.high - texels.low;
    // What is left of the current row, counted from `texels.low`.
    var span = Rect(vec2i(1, -1), vec2i(0, -1));
    loop {
        while span.low.x > span.high.x && span.low.y < last.y {
            span = trim_columns(planes.shape, Rect(vec2i(0, span.low.y + 1), vec2i(last.x, span.low.y + 1)));
        }
        if span.low.x > span.high.x {
            break;
        }
        let texel = texels.low + span.low;
        let page = stale_page(level, texel >> vec2u(SCIARA_PAGE_SHIFT), layer);
        let at = vec3f(vec2f(span.low), 1.0);
        let height = max((planes.shape * at).w, 0.0);
        if tiles_meet(page.tiles, tile_under(texel)) && (!holes.has_any || is_solid(holes, coverage_from(planes.coverage * at, height))) {
            let address = 4u * sciara_quad_address(page.slot, texel) + u32(((texel.x & 1) << 1u) | (texel.y & 1));
            atomicMax(&pool[address], bitcast<u32>(height));
        }
        span.low.x += select(1, SCIARA_PAGE_TEXELS - (texel.x & (SCIARA_PAGE_TEXELS - 1)), page.tiles == 0u);
    }
}
