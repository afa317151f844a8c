//! The refinements' part of the host's WGSL.

use wgpu::{BindingType, TextureSampleType, TextureViewDimension};

use super::names::renamed;
use super::texture;
use crate::casters;
use crate::layout::BOXES_WGSL;
use crate::refine::{ENTRIES_WGSL, Refinement, rays};

/// Defines `sciara_passed`, with its bindings after this many others.
pub fn parts(
    refinement: &Refinement,
    effects_wgsl: &str,
    bindings_before: usize,
) -> (String, Vec<BindingType>) {
    if !refinement.is_any() {
        return (include_str!("none.wgsl").into(), Vec::new());
    }
    let mut bindings = vec![texture(TextureSampleType::Uint)];
    let traced = if refinement.host_traces() {
        let (sample_type, view_dimension) = (TextureSampleType::Uint, TextureViewDimension::D2);
        bindings.push(BindingType::Texture { sample_type, view_dimension, multisampled: false });
        // Section planes can come and go with no new shader.
        let hooks = [effects_wgsl, "const SECTIONED = true;"];
        let own = [BOXES_WGSL, casters::WGSL, casters::SHAPE_WGSL, rays::WGSL];
        let source = [&hooks[..], &own, &[include_str!("traced.wgsl")]].concat().join("\n");
        renamed(&source, |name| match name {
            "sciara_traced" => name.into(),
            _ => format!("sciara_rays_{name}"),
        })
    } else {
        include_str!("untraced.wgsl").into()
    };
    let place = format!("const SCIARA_REFINED_BINDING = SCIARA_BINDING + {bindings_before}u;\n");
    let all = [&place, &refinement.wgsl(), ENTRIES_WGSL, include_str!("refined.wgsl"), &traced];
    (all.join("\n"), bindings)
}
