//! The lamps' part of the host's WGSL.
//!
//! WGSL has no generics, and a filter cannot be handed its texture. So lamps get a second copy of the
//! filter's text, in which every name that it declares has a suffix.

use std::collections::HashSet;

use crate::filter::moments::LAMP_DEPTH_WGSL;
use crate::filter::soft::{SEARCH_WGSL, atlas::ATLAS_WGSL};
use crate::filter::{Reads, Recipe, SEEN_WGSL};
use crate::layout::lamps::LAMPS_WGSL;
use crate::mask::lamps::WORDS_WGSL;

pub const NONE_WGSL: &str = include_str!("none.wgsl");
const SUFFIX: &str = "_for_lamps";

/// Defines `sciara_lamp_visibility`, with its bindings after this many of the suns'.
pub fn wgsl(recipe: &Recipe, bindings_before: usize) -> String {
    let classic = include_str!("classic.wgsl");
    let own: &[&str] = match recipe.reads {
        Reads::Summaries => &[SEARCH_WGSL, ATLAS_WGSL, WORDS_WGSL, include_str!("masked.wgsl")],
        Reads::Heights => &[classic, super::HEIGHTS_WGSL],
        Reads::Comparisons => &[classic],
        Reads::Moments(_) => &[classic, LAMP_DEPTH_WGSL],
    };
    let filter = with_suffix(&[own, &[&recipe.wgsl]].concat().join("\n"));
    let place = format!("const SCIARA_LAMP_BINDING = SCIARA_BINDING + {bindings_before}u;\n");
    [&place, LAMPS_WGSL, SEEN_WGSL, &filter, include_str!("visibility.wgsl")].join("\n")
}

fn with_suffix(source: &str) -> String {
    let is_part_of_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let words: Vec<_> =
        source.split(|letter| !is_part_of_name(letter)).filter(|word| !word.is_empty()).collect();
    let declares = |word| matches!(word, "fn" | "const" | "struct" | "alias" | "var" | "private");
    let is_ours = |name: &&str| name.to_lowercase().starts_with("sciara");
    let declared: HashSet<_> =
        words.windows(2).filter(|two| declares(two[0])).map(|two| two[1]).filter(is_ours).collect();
    let renamed = source.split_inclusive(|letter| !is_part_of_name(letter)).map(|piece| {
        let (word, rest) =
            piece.split_at(piece.trim_end_matches(|letter| !is_part_of_name(letter)).len());
        [word, if declared.contains(word) { SUFFIX } else { "" }, rest].concat()
    });
    renamed.collect()
}
