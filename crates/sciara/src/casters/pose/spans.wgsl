// Boxes a long span of a posed caster's tree, and its short ones.

var<workgroup> short: array<Extent, SPAN>;

@compute @workgroup_size(SPAN)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    // It has the same bindings as the other kernels.
    _ = geometry;
    let posed = batch[id.y];
    var extent = NO_EXTENT;
    for (var at = id.x * SPAN; at < min((id.x + 1u) * SPAN, posed.tree_words); at++) {
        extent = joined(extent, word_extent(posed, at));
    }
    let long = long_span_at(id.y, id.x * SPAN);
    extents[long + 1u + thread] = extent;
    short[thread] = extent;
    workgroupBarrier();
    if thread == 0u {
        for (var other = 1u; other < SPAN; other++) {
            extent = joined(extent, short[other]);
        }
        extents[long] = extent;
    }
}
