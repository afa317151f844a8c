//! Lookup: the WGSL function that hosts call, and its bindings. It holds only what the settings use.

mod group;
mod lamps;
mod names;
mod refined;

use std::hash::{DefaultHasher, Hash, Hasher};

pub use group::HostGroup;
use wgpu::{BindingType, SamplerBindingType, TextureSampleType};

use crate::filter::moments::SUN_DEPTH_WGSL;
use crate::filter::soft::{SEARCH_WGSL, SPOT_WGSL};
use crate::filter::{self, PAGES_WGSL, PLANE_WGSL, Reads, Recipe, SITE_WGSL};
use crate::layout::frame::{WINDOW_PAGES, window_wgsl};
use crate::layout::{EMITTER_WGSL, FRAME_WGSL, LEVELS_WGSL, maps};
use crate::mask::WORD_WGSL;
use crate::refine::Refinement;
use crate::{Layout, Settings};

const HEIGHTS_WGSL: &str = include_str!("heights.wgsl");
const UNIFORM: BindingType = buffer(wgpu::BufferBindingType::Uniform);
const STORAGE: BindingType = buffer(wgpu::BufferBindingType::Storage { read_only: true });

const LABEL: &str = "sciara";

/// Names a version of the host's WGSL and bindings. A pipeline is good for as long as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShaderKey(u64);

/// What the host's WGSL must serve besides suns and opaque casters. Each stays once it is set.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Extras {
    pub lamps: bool,
    pub tints: bool,
}

#[derive(Hash, PartialEq)]
pub struct Lookup {
    source: String,
    /// Those for suns, for lamps and for refinements.
    bindings: [Vec<BindingType>; 3],
}

impl Lookup {
    pub fn new(settings: &Settings, recipe: &Recipe, extras: Extras, effects_wgsl: &str) -> Self {
        let refinement = Refinement::new(settings, extras.tints);
        let (suns, for_suns) = sun_parts(settings, recipe);
        let (lamps, for_lamps) = match extras.lamps {
            true => lamps::parts(refinement.is_mapped.then_some(recipe), for_suns.len()),
            false => (lamps::NONE_WGSL.into(), Vec::new()),
        };
        let (refined, for_refined) =
            refined::parts(&refinement, effects_wgsl, for_suns.len() + for_lamps.len());
        let mut sources = vec![FRAME_WGSL, EMITTER_WGSL, &suns, &lamps, &refined];
        if refinement.is_any() || refinement.has_masks {
            sources.extend([WORD_WGSL, include_str!("beside.wgsl")]);
        }
        sources.push(match refinement {
            Refinement { rays: Some(_), tints: false, .. } => include_str!("refined/pixel.wgsl"),
            Refinement { has_masks: true, contact: false, tints: false, .. } => {
                include_str!("masked_pixel.wgsl")
            }
            _ => include_str!("no_pixel.wgsl"),
        });
        sources.push(include_str!("pixel.wgsl"));
        sources.extend([include_str!("visibility.wgsl"), include_str!("smooth.wgsl")]);
        Self { source: sources.join("\n"), bindings: [for_suns, for_lamps, for_refined] }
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

    /// How many of its bindings are uniform buffers, which come first.
    pub fn uniforms(&self) -> usize {
        self.bindings[0].iter().filter(|&&ty| ty == UNIFORM).count()
    }

    /// The kinds of the suns' sampler and of the lamps', for those that have one.
    pub fn samplers(&self) -> [Option<SamplerBindingType>; 2] {
        [0, 1].map(|lights| match self.bindings[lights].last()? {
            BindingType::Sampler(ty) => Some(*ty),
            _ => None,
        })
    }
}

/// The WGSL that defines `sciara_mapped`, and the suns' bindings.
fn sun_parts(settings: &Settings, recipe: &Recipe) -> (String, Vec<BindingType>) {
    let (window, bias) = (window_wgsl(WINDOW_PAGES), settings.bias.wgsl());
    let (mut sources, mut bindings) = match settings.layout {
        Layout::None => return (include_str!("unmapped.wgsl").into(), vec![UNIFORM]),
        Layout::Pages(_) => (
            vec![&window, LEVELS_WGSL, PAGES_WGSL, SEARCH_WGSL, SPOT_WGSL],
            vec![UNIFORM, UNIFORM, STORAGE, STORAGE],
        ),
        _ => (
            vec![maps::MAPS_WGSL, filter::MAPS_WGSL, include_str!("maps.wgsl")],
            [vec![UNIFORM; 2], texture_bindings(&recipe.reads)].concat(),
        ),
    };
    match recipe.reads {
        Reads::Summaries => {
            sources.extend([PLANE_WGSL, include_str!("masked.wgsl")]);
            bindings.push(texture(TextureSampleType::Uint));
        }
        Reads::Heights if settings.layout.maps().is_none() => {
            sources.extend([SITE_WGSL, &bias, include_str!("pages.wgsl")])
        }
        Reads::Heights => sources.extend([SITE_WGSL, &bias, HEIGHTS_WGSL]),
        Reads::Comparisons => sources.extend([SITE_WGSL, &bias]),
        Reads::Moments(_) => sources.extend([SITE_WGSL, &bias, SUN_DEPTH_WGSL]),
    }
    sources.extend([&recipe.wgsl, include_str!("mapped.wgsl")]);
    (sources.join("\n"), bindings)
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

const fn buffer(ty: wgpu::BufferBindingType) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}

fn texture(sample_type: TextureSampleType) -> BindingType {
    let view_dimension = wgpu::TextureViewDimension::D2Array;
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
}
