// For kernels that are dispatched over `redraws`, with a workgroup to a quarter of a page.

const QUARTER_TEXELS = SCIARA_PAGE_TEXELS / 2;

struct Quarter {
    level: i32,
    // Its first texel, in the level's window.
    corner: vec2i,
    // The page's number in the table, and its stale tiles. Both are 0 for a workgroup past the end of the list.
    slot: u32,
    tiles: u32,
}

fn quarter_at(group: vec3u) -> Quarter {
    return listed_quarter(queue_group(group));
}

fn listed_quarter(index: u32) -> Quarter {
    let item = select(vec4u(0u), redraws.items[min(index, redraws.count - 1u)], index < redraws.count);
    let corner = entry_page(item.x) * SCIARA_PAGE_TEXELS + vec2i(vec2u(item.w >> 1u, item.w & 1u)) * QUARTER_TEXELS;
    return Quarter(entry_level(item.x), corner, item.y, item.z);
}
