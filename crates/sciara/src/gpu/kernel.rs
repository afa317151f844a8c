//! Kernels: compiled on first use, with bind groups kept while their resources last.

use std::collections::HashMap;
use std::ops::Range;

use super::Buffer;

/// A shader with one entry point for each stage, whose bindings count up from 0 in group 0.
pub struct Kernel {
    pub label: &'static str,
    /// WGSL files, joined in this order.
    pub sources: &'static [&'static str],
}

/// More than a frame uses of one kernel. Each change to the effects makes another.
const MOST_VARIANTS: usize = 16;

/// Pipelines by their kernel's label, and by the prelude that it was compiled after.
pub struct Variants<P>(HashMap<&'static str, HashMap<String, Linked<P>>>);

/// A pipeline, and the layout of its bind group.
type Linked<P> = (P, wgpu::BindGroupLayout);

#[derive(Default)]
pub struct Pipelines {
    pub(super) compute: Variants<wgpu::ComputePipeline>,
    pub(super) render: HashMap<wgpu::TextureFormat, Variants<wgpu::RenderPipeline>>,
}

impl<P> Default for Variants<P> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<P> Variants<P> {
    pub(super) fn get(
        &mut self,
        device: &wgpu::Device,
        kernel: &Kernel,
        prelude: &str,
        link: impl FnOnce(&wgpu::ShaderModule) -> Linked<P>,
    ) -> &Linked<P> {
        let variants = self.0.entry(kernel.label).or_default();
        if !variants.contains_key(prelude) {
            if variants.len() == MOST_VARIANTS {
                variants.clear();
            }
            let source = wgpu::ShaderSource::Wgsl(kernel.source(prelude).into());
            let descriptor = wgpu::ShaderModuleDescriptor { label: Some(kernel.label), source };
            variants.insert(prelude.into(), link(&device.create_shader_module(descriptor)));
        }
        &variants[prelude]
    }
}

impl Kernel {
    pub fn source(&self, prelude: &str) -> String {
        [prelude, &self.sources.concat()].concat()
    }
}

/// The resources that each kernel was last given.
#[derive(Default)]
pub struct BindGroups(HashMap<&'static str, Bound>);

struct Bound {
    layout: wgpu::BindGroupLayout,
    resources: Vec<Resource>,
    group: wgpu::BindGroup,
}

#[derive(Clone, PartialEq)]
pub enum Resource {
    Buffer(wgpu::Buffer),
    /// These bytes of one.
    Part(wgpu::Buffer, Range<u64>),
    Texture(wgpu::TextureView),
    Sampler(wgpu::Sampler),
    Tree(Box<wgpu::Tlas>),
}

/// Something that a kernel can bind.
pub trait Binding {
    fn resource(&self) -> Resource;
}

impl Binding for Resource {
    fn resource(&self) -> Resource {
        self.clone()
    }
}

impl Binding for wgpu::Buffer {
    fn resource(&self) -> Resource {
        Resource::Buffer(self.clone())
    }
}

impl Binding for Buffer {
    fn resource(&self) -> Resource {
        wgpu::Buffer::resource(self)
    }
}

impl Binding for wgpu::TextureView {
    fn resource(&self) -> Resource {
        Resource::Texture(self.clone())
    }
}

impl Binding for wgpu::Sampler {
    fn resource(&self) -> Resource {
        Resource::Sampler(self.clone())
    }
}

impl Binding for wgpu::Tlas {
    fn resource(&self) -> Resource {
        Resource::Tree(Box::new(self.clone()))
    }
}

impl BindGroups {
    /// The group called `label`, made again if its layout or `bindings` are not the ones that it has.
    pub fn bind(
        &mut self,
        device: &wgpu::Device,
        label: &'static str,
        layout: &wgpu::BindGroupLayout,
        bindings: &[&dyn Binding],
    ) -> &wgpu::BindGroup {
        let resources: Vec<_> = bindings.iter().map(|binding| binding.resource()).collect();
        if self.0.get(label).is_none_or(|old| old.resources != resources || old.layout != *layout) {
            let entries: Vec<_> = (0..).zip(&resources).map(Resource::entry).collect();
            let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some(label),
                layout,
                entries: &entries,
            });
            self.0.insert(label, Bound { layout: layout.clone(), resources, group });
        }
        &self.0[label].group
    }

    /// What the group called `label` holds, if it has been bound.
    pub fn resources(&self, label: &str) -> Option<&[Resource]> {
        Some(&self.0.get(label)?.resources)
    }

    /// The group called `label`, if it has been bound, and its entries.
    pub fn get(
        &self,
        label: &str,
    ) -> Option<(&wgpu::BindGroup, impl Iterator<Item = wgpu::BindGroupEntry<'_>>)> {
        let Bound { resources, group, .. } = self.0.get(label)?;
        Some((group, (0..).zip(resources).map(Resource::entry)))
    }
}

impl Resource {
    fn entry((binding, resource): (u32, &Self)) -> wgpu::BindGroupEntry<'_> {
        let resource = match resource {
            Self::Buffer(buffer) => buffer.as_entire_binding(),
            Self::Part(buffer, bytes) => wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                buffer,
                offset: bytes.start,
                size: wgpu::BufferSize::new(bytes.end - bytes.start),
            }),
            Self::Texture(view) => wgpu::BindingResource::TextureView(view),
            Self::Sampler(sampler) => wgpu::BindingResource::Sampler(sampler),
            Self::Tree(tree) => tree.as_binding(),
        };
        wgpu::BindGroupEntry { binding, resource }
    }
}
