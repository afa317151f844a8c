// Appends to the kernel's `output`, whose reader takes `OUTPUT_ITEMS_PER_GROUP` in a workgroup.

// Returns whether there was room. If not, `count` runs past the array and its reader must clamp it.
fn enqueue(item: vec4u) -> bool {
    const ITEMS_PER_ROW = QUEUE_ROW * OUTPUT_ITEMS_PER_GROUP;
    let index = atomicAdd(&output.count, 1u);
    if index >= arrayLength(&output.items) {
        return false;
    }
    output.items[index] = item;
    if index % ITEMS_PER_ROW == 0u {
        let row = index / ITEMS_PER_ROW;
        atomicStore(&output.groups[0], QUEUE_ROW);
        atomicMax(&output.groups[1], min(row + 1u, QUEUE_LAYER_ROWS));
        atomicMax(&output.groups[2], row / QUEUE_LAYER_ROWS + 1u);
    }
    return true;
}
