// A box of a tree holds a run of its words. So that none takes long to fit, the words are first
// boxed in short spans, and those in long ones.

const SPAN = 32u;

fn tree_word(posed: Posed, at: u32) -> vec4u {
    return mesh[arrayLength(&mesh) - posed.tree_words + at];
}

// The box round the triangle at a word of the tree, if that is one.
fn word_extent(posed: Posed, at: u32) -> Extent {
    let word = tree_word(posed, at);
    if word.w != 0u {
        return NO_EXTENT;
    }
    return joined(vertex_extent(posed, word.x), joined(vertex_extent(posed, word.y), vertex_extent(posed, word.z)));
}

// Where in `extents` the long span with a word in it is. Its short ones follow.
fn long_span_at(caster: u32, at: u32) -> u32 {
    let long_spans = (batch[caster].tree_words + SPAN * SPAN - 1u) / (SPAN * SPAN);
    return arrayLength(&batch) * node_at(0u).count + (caster * long_spans + at / (SPAN * SPAN)) * (SPAN + 1u);
}
