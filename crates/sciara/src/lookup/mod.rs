//! Lookup: the WGSL function that hosts call, and its bindings.

use crate::filter::{PAGES_WGSL, SEARCH_WGSL, SOFT_WGSL};
use crate::layout::FRAME_WGSL;
use crate::mask::WORD_WGSL;

/// The label of a view's bind group for the host.
pub const LABEL: &str = "sciara";

pub fn wgsl(group: u32, first_binding: u32) -> String {
    let place =
        format!("const SCIARA_GROUP = {group}u;\nconst SCIARA_BINDING = {first_binding}u;\n");
    [&place, FRAME_WGSL, PAGES_WGSL, SEARCH_WGSL, SOFT_WGSL, WORD_WGSL, include_str!("visibility.wgsl")]
        .join("\n")
}

/// In the order of `pages.wgsl`, then the mask.
pub fn layout_entries(first_binding: u32) -> Vec<wgpu::BindGroupLayoutEntry> {
    use wgpu::BufferBindingType::{Storage, Uniform};
    let buffer =
        |ty| wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    let storage = buffer(Storage { read_only: true });
    let mask = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Uint,
        view_dimension: wgpu::TextureViewDimension::D2Array,
        multisampled: false,
    };
    let visibility = wgpu::ShaderStages::FRAGMENT | wgpu::ShaderStages::COMPUTE;
    (first_binding..)
        .zip([buffer(Uniform), buffer(Uniform), storage, storage, mask])
        .map(|(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
        .collect()
}
