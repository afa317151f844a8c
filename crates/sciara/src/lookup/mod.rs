//! Lookup: the WGSL function that hosts call, and its bindings. It holds only what the settings use.

use std::hash::{DefaultHasher, Hash, Hasher};

use wgpu::{BindingType, SamplerBindingType, TextureSampleType};

use crate::Bias;
use crate::filter::soft::SEARCH_WGSL;
use crate::filter::{self, PAGES_WGSL, PLANE_WGSL, Reads, Recipe, SITE_WGSL};
use crate::layout::frame::{WINDOW_PAGES, window_wgsl};
use crate::layout::{FRAME_WGSL, LEVELS_WGSL, maps};
use crate::mask::WORD_WGSL;

/// The label of a view's bind group for the host.
pub const LABEL: &str = "sciara";

/// Names a version of the host's WGSL and bindings. A pipeline is good for as long as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShaderKey(u64);

#[derive(Hash, PartialEq)]
pub struct Lookup {
    source: String,
    bindings: Vec<BindingType>,
}

impl Lookup {
    pub fn new(on_maps: bool, recipe: &Recipe, bias: &Bias) -> Self {
        let (window, bias) = (window_wgsl(WINDOW_PAGES), bias.wgsl());
        let mut sources = vec![FRAME_WGSL];
        let mut bindings = vec![buffer(wgpu::BufferBindingType::Uniform); 2];
        if on_maps {
            sources.extend([maps::MAPS_WGSL, filter::MAPS_WGSL, include_str!("maps.wgsl")]);
        } else {
            sources.extend([&window, LEVELS_WGSL, PAGES_WGSL, SEARCH_WGSL]);
            bindings.extend([buffer(wgpu::BufferBindingType::Storage { read_only: true }); 2]);
        }
        match &recipe.reads {
            Reads::Summaries => {
                sources.extend([PLANE_WGSL, WORD_WGSL, include_str!("masked.wgsl")]);
                bindings.push(texture(TextureSampleType::Uint));
            }
            Reads::Heights if !on_maps => sources.push(include_str!("pages.wgsl")),
            Reads::Heights => {
                sources.push(include_str!("heights.wgsl"));
                bindings.push(texture(TextureSampleType::Float { filterable: false }));
                bindings.push(BindingType::Sampler(SamplerBindingType::NonFiltering));
            }
            Reads::Comparisons => {
                bindings.push(texture(TextureSampleType::Depth));
                bindings.push(BindingType::Sampler(SamplerBindingType::Comparison));
            }
            Reads::Moments(moments) => {
                bindings.push(texture(moments.sample_type));
                let sampler = BindingType::Sampler(SamplerBindingType::Filtering);
                bindings.extend(moments.is_filterable().then_some(sampler));
            }
        }
        if !matches!(recipe.reads, Reads::Summaries) {
            sources.extend([SITE_WGSL, &bias]);
        }
        sources.extend([&recipe.wgsl, include_str!("visibility.wgsl")]);
        Self { source: sources.join("\n"), bindings }
    }

    pub fn key(&self) -> ShaderKey {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        ShaderKey(hasher.finish())
    }

    pub fn wgsl(&self, group: u32, first_binding: u32) -> String {
        let source = &self.source;
        format!(
            "const SCIARA_GROUP = {group}u;\nconst SCIARA_BINDING = {first_binding}u;\n\n{source}"
        )
    }

    pub fn layout_entries(&self, first_binding: u32) -> Vec<wgpu::BindGroupLayoutEntry> {
        let visibility = wgpu::ShaderStages::FRAGMENT | wgpu::ShaderStages::COMPUTE;
        let entry =
            |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        (first_binding..).zip(&self.bindings).map(entry).collect()
    }

    pub fn layout(&self, device: &wgpu::Device) -> wgpu::BindGroupLayout {
        let (label, entries) = (Some(LABEL), &self.layout_entries(0));
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries })
    }

    /// The kind of its sampler, which is its last binding if it has one.
    pub fn sampler(&self) -> Option<SamplerBindingType> {
        match self.bindings.last()? {
            BindingType::Sampler(ty) => Some(*ty),
            _ => None,
        }
    }
}

fn buffer(ty: wgpu::BufferBindingType) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}

fn texture(sample_type: TextureSampleType) -> BindingType {
    let view_dimension = wgpu::TextureViewDimension::D2Array;
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
}
