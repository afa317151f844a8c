// Lists the blocks of moments whose blur reaches a redrawn tile, with a thread to a block.

@group(0) @binding(0) var<uniform> maps: SciaraMaps;
@group(0) @binding(1) var<storage> redrawn: array<u32>;
// Items are a block's first texel, and its layer.
@group(0) @binding(2) var<storage, read_write> output: QueueWriter;
@group(0) @binding(3) var<uniform> frame: SciaraFrame;

const OUTPUT_ITEMS_PER_GROUP = 1u;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let corner = vec2i(id.xy) * BLUR_BLOCK;
    let radius = i32(frame.tuning.w);
    let across = i32(maps.samples_across);
    let side = i32(maps.stored_size) * across / SCIARA_PAGE_TEXELS;
    let texels = Rect((corner - radius) * across, (corner + BLUR_BLOCK + radius) * across - 1);
    let pages = pages_of(texels);
    var is_stirred = false;
    // It is narrower than a page, so its corners are on all the pages that it touches.
    for (var place = 0; place < 4; place++) {
        let page = select(pages.low, pages.high, vec2(place % 2 == 1, place > 1));
        let wrapped = (page + side) % side;
        is_stirred |= tiles_meet(redrawn[(i32(id.z) * side + wrapped.y) * side + wrapped.x], tiles_of(texels, page));
    }
    if is_stirred {
        output.items[reserve(1u)] = vec4u(vec2u(corner), id.z, 0u);
    }
}
