// Fits a posed caster's box to its clusters', and puts the hash of its pose in its link.
// That box takes the place of its first cluster's extent.

var<workgroup> partial: array<Extent, THREADS>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) caster: vec3u, @builtin(local_invocation_index) thread: u32) {
    let clusters = node_at(0u).count;
    var extent = NO_EXTENT;
    for (var cluster = thread; cluster < clusters; cluster += THREADS) {
        extent = joined(extent, extents[caster.x * clusters + cluster]);
    }
    partial[thread] = extent;
    workgroupBarrier();
    if thread == 0u {
        for (var other = 1u; other < min(clusters, THREADS); other++) {
            extent = joined(extent, partial[other]);
        }
        extents[caster.x * clusters] = extent;
        store_box(batch[caster.x], 0u, extent);
        textureStore(geometry, texel_of_word(batch[caster.x].copy + NODE_WORDS), vec4u(0u, 0u, extent.hash, 0u));
    }
}
