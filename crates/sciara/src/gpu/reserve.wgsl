// Appends to the kernel's `output`, whose reader takes `OUTPUT_ITEMS_PER_GROUP` in a workgroup.

// Returns the first of `count` places to fill. The queue must have been sized for the worst case.
fn reserve(count: u32) -> u32 {
    const ITEMS_PER_ROW = QUEUE_ROW * OUTPUT_ITEMS_PER_GROUP;
    let first = atomicAdd(&output.count, count);
    let rows = (vec2u(first, first + count) + ITEMS_PER_ROW - 1u) / ITEMS_PER_ROW;
    if rows.y != rows.x {
        atomicStore(&output.groups[0], QUEUE_ROW);
        atomicMax(&output.groups[1], min(rows.y, QUEUE_LAYER_ROWS));
        atomicMax(&output.groups[2], (rows.y - 1u) / QUEUE_LAYER_ROWS + 1u);
    }
    return first;
}
