//! The lamps' part of the host's WGSL.
//!
//! A filter cannot be handed its texture. So lamps get a second copy of the filter's text, in which
//! every name that it declares has a suffix.

use wgpu::BindingType;

use super::names::renamed;
use super::{STORAGE, texture_bindings};
use crate::filter::moments::LAMP_DEPTH_WGSL;
use crate::filter::soft::{SEARCH_WGSL, atlas::ATLAS_WGSL};
use crate::filter::{Reads, Recipe, SEEN_WGSL};
use crate::layout::lamps::{EMITTER_WGSL, LAMPS_WGSL};
use crate::mask::lamps::WORDS_WGSL;

pub const NONE_WGSL: &str = include_str!("none.wgsl");

/// Their WGSL, and its bindings after this many of the suns'. With no `filter` there is no atlas.
pub fn parts(filter: Option<&Recipe>, bindings_before: usize) -> (String, Vec<BindingType>) {
    let place = format!("const SCIARA_LAMP_BINDING = SCIARA_BINDING + {bindings_before}u;\n");
    let records = [&place, LAMPS_WGSL, EMITTER_WGSL].join("\n");
    let Some(recipe) = filter else { return (records, vec![STORAGE]) };
    let classic = include_str!("classic.wgsl");
    let own: &[&str] = match recipe.reads {
        Reads::Summaries => &[SEARCH_WGSL, ATLAS_WGSL, WORDS_WGSL, include_str!("masked.wgsl")],
        Reads::Heights => &[classic, super::HEIGHTS_WGSL],
        Reads::Comparisons => &[classic],
        Reads::Moments(_) => &[classic, LAMP_DEPTH_WGSL],
    };
    let filter = [own, &[&recipe.wgsl]].concat().join("\n");
    let filter = renamed(&filter, |name| format!("{name}_for_lamps"));
    let bindings = [vec![STORAGE], texture_bindings(&recipe.reads)].concat();
    ([&records, SEEN_WGSL, &filter].join("\n"), bindings)
}
