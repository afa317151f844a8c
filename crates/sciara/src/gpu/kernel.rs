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
        kernel: &Kernel,
        prelude: &str,
        link: impl FnOnce() -> Linked<P>,
    ) -> &Linked<P> {
        let variants = self.0.entry(kernel.label).or_default();
        if !variants.contains_key(prelude) {
            if variants.len() == MOST_VARIANTS {
                variants.clear();
            }
            variants.insert(prelude.into(), link());
        }
        &variants[prelude]
    }
}

impl Pipelines {
    /// Compiles those that are new on a thread each, which takes as long as the slowest. Any for which
    /// no thread starts, as in a browser, wait for their first use.
    pub fn compile_together(&mut self, device: &wgpu::Device, kernels: &[(&Kernel, &str)]) {
        cfg_select! {
            target_family = "wasm" => _ = (device, kernels),
            _ => std::thread::scope(|scope| {
                let new = kernels.iter().filter(|(kernel, prelude)| {
                    self.compute.0.get(kernel.label).is_none_or(|known| !known.contains_key(*prelude))
                });
                let threads = Vec::from_iter(new.filter_map(|&(kernel, prelude)| {
                    let link = move || kernel.link(device, prelude);
                    Some((kernel, prelude, std::thread::Builder::new().spawn_scoped(scope, link).ok()?))
                }));
                for (kernel, prelude, thread) in threads {
                    let linked = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                    self.compute.get(kernel, prelude, || linked);
                }
            }),
        }
    }
}

impl Kernel {
    pub fn source(&self, prelude: &str) -> String {
        [prelude, &self.sources.concat()].concat()
    }

    pub(super) fn module(&self, device: &wgpu::Device, prelude: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(self.source(prelude).into());
        device
            .create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(self.label), source })
    }

    pub(super) fn link(
        &self,
        device: &wgpu::Device,
        prelude: &str,
    ) -> Linked<wgpu::ComputePipeline> {
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(self.label),
            layout: None,
            module: &self.module(device, prelude),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        let layout = pipeline.get_bind_group_layout(0);
        (pipeline, layout)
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
