//! Lookup: the WGSL function that hosts call, and its bindings. It holds only what the settings use.

mod lamps;

use std::hash::{DefaultHasher, Hash, Hasher};

use wgpu::{BindingType, SamplerBindingType, TextureSampleType};

use crate::Bias;
use crate::filter::moments::SUN_DEPTH_WGSL;
use crate::filter::soft::{SEARCH_WGSL, SPOT_WGSL};
use crate::filter::{self, PAGES_WGSL, PLANE_WGSL, Reads, Recipe, SITE_WGSL};
use crate::layout::frame::{WINDOW_PAGES, window_wgsl};
use crate::layout::{FRAME_WGSL, LEVELS_WGSL, maps};
use crate::mask::WORD_WGSL;

const HEIGHTS_WGSL: &str = include_str!("heights.wgsl");

/// The label of a view's bind group for the host.
pub const LABEL: &str = "sciara";

/// Names a version of the host's WGSL and bindings. A pipeline is good for as long as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShaderKey(u64);

#[derive(Hash, PartialEq)]
pub struct Lookup {
    source: String,
    /// Those for suns, and then any for lamps.
    bindings: [Vec<BindingType>; 2],
}

impl Lookup {
    pub fn new(on_maps: bool, has_lamps: bool, recipe: &Recipe, bias: &Bias) -> Self {
        let (window, bias) = (window_wgsl(WINDOW_PAGES), bias.wgsl());
        let storage = buffer(wgpu::BufferBindingType::Storage { read_only: true });
        let mut sources = vec![FRAME_WGSL];
        let mut for_suns = vec![buffer(wgpu::BufferBindingType::Uniform); 2];
        if on_maps {
            sources.extend([maps::MAPS_WGSL, filter::MAPS_WGSL, include_str!("maps.wgsl")]);
            for_suns.extend(texture_bindings(&recipe.reads));
        } else {
            sources.extend([&window, LEVELS_WGSL, PAGES_WGSL, SEARCH_WGSL, SPOT_WGSL]);
            for_suns.extend([storage; 2]);
        }
        match recipe.reads {
            Reads::Summaries => {
                sources.extend([
                    PLANE_WGSL,
                    WORD_WGSL,
                    include_str!("beside.wgsl"),
                    include_str!("masked.wgsl"),
                ]);
                for_suns.push(texture(TextureSampleType::Uint));
            }
            Reads::Heights if !on_maps => {
                sources.extend([SITE_WGSL, &bias, include_str!("pages.wgsl")])
            }
            Reads::Heights => sources.extend([SITE_WGSL, &bias, HEIGHTS_WGSL]),
            Reads::Comparisons => sources.extend([SITE_WGSL, &bias]),
            Reads::Moments(_) => sources.extend([SITE_WGSL, &bias, SUN_DEPTH_WGSL]),
        }
        let (lamps, for_lamps) = match has_lamps {
            true => (
                lamps::wgsl(recipe, for_suns.len()),
                [vec![storage], texture_bindings(&recipe.reads)].concat(),
            ),
            false => (lamps::NONE_WGSL.into(), Vec::new()),
        };
        sources.extend([
            &recipe.wgsl,
            &lamps,
            include_str!("visibility.wgsl"),
            include_str!("smooth.wgsl"),
        ]);
        Self { source: sources.join("\n"), bindings: [for_suns, for_lamps] }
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
        (first_binding..).zip(self.bindings.iter().flatten()).map(entry).collect()
    }

    pub fn layout(&self, device: &wgpu::Device) -> wgpu::BindGroupLayout {
        let (label, entries) = (Some(LABEL), &self.layout_entries(0));
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries })
    }

    /// The kinds of the suns' sampler and of the lamps', for those that have one.
    pub fn samplers(&self) -> [Option<SamplerBindingType>; 2] {
        self.bindings.each_ref().map(|bindings| match bindings.last()? {
            BindingType::Sampler(ty) => Some(*ty),
            _ => None,
        })
    }
}

/// What a filter reads of classic maps, or of the lamps' atlas.
fn texture_bindings(reads: &Reads) -> Vec<BindingType> {
    let (plain, sampler) =
        (texture(TextureSampleType::Float { filterable: false }), BindingType::Sampler);
    match reads {
        Reads::Summaries => vec![plain, plain, texture(TextureSampleType::Uint)],
        Reads::Heights => vec![plain, sampler(SamplerBindingType::NonFiltering)],
        Reads::Comparisons => {
            vec![texture(TextureSampleType::Depth), sampler(SamplerBindingType::Comparison)]
        }
        Reads::Moments(moments) if moments.is_filterable() => {
            vec![texture(moments.sample_type), sampler(SamplerBindingType::Filtering)]
        }
        Reads::Moments(moments) => vec![texture(moments.sample_type)],
    }
}

fn buffer(ty: wgpu::BufferBindingType) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}

fn texture(sample_type: TextureSampleType) -> BindingType {
    let view_dimension = wgpu::TextureViewDimension::D2Array;
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
}
