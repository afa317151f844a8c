//! Compute kernels: compiled on first use, with bind groups kept while their resources last.

use std::collections::HashMap;

use super::Buffer;
use crate::Stage;

/// A compute shader with one entry point, whose bindings count up from 0 in group 0.
pub struct Kernel {
    pub label: &'static str,
    /// WGSL files, joined in this order.
    pub sources: &'static [&'static str],
}

#[derive(Default)]
pub struct Pipelines(HashMap<&'static str, wgpu::ComputePipeline>);

/// The resources that each kernel was last given.
#[derive(Default)]
pub struct BindGroups(HashMap<&'static str, (Vec<Resource>, wgpu::BindGroup)>);

#[derive(PartialEq)]
pub enum Resource {
    Buffer(wgpu::Buffer),
    Texture(wgpu::TextureView),
}

/// Something that a kernel can bind.
pub trait Binding {
    fn resource(&self) -> Resource;
}

impl Binding for Buffer {
    fn resource(&self) -> Resource {
        Resource::Buffer(wgpu::Buffer::clone(self))
    }
}

impl Binding for wgpu::TextureView {
    fn resource(&self) -> Resource {
        Resource::Texture(self.clone())
    }
}

impl BindGroups {
    /// The group called `label`, made again if `bindings` are not the ones that it has.
    pub fn bind(
        &mut self,
        device: &wgpu::Device,
        label: &'static str,
        layout: impl FnOnce() -> wgpu::BindGroupLayout,
        bindings: &[&dyn Binding],
    ) -> &wgpu::BindGroup {
        let resources: Vec<_> = bindings.iter().map(|binding| binding.resource()).collect();
        if self.0.get(label).is_none_or(|(bound, _)| *bound != resources) {
            let entries: Vec<_> = (0..).zip(&resources).map(Resource::entry).collect();
            let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some(label),
                layout: &layout(),
                entries: &entries,
            });
            self.0.insert(label, (resources, group));
        }
        &self.0[label].1
    }

    /// The group called `label`, if it has been bound, and its entries.
    pub fn get(
        &self,
        label: &str,
    ) -> Option<(&wgpu::BindGroup, impl Iterator<Item = wgpu::BindGroupEntry<'_>>)> {
        let (resources, group) = self.0.get(label)?;
        Some((group, (0..).zip(resources).map(Resource::entry)))
    }
}

impl Resource {
    fn entry((binding, resource): (u32, &Self)) -> wgpu::BindGroupEntry<'_> {
        let resource = match resource {
            Self::Buffer(buffer) => buffer.as_entire_binding(),
            Self::Texture(view) => wgpu::BindingResource::TextureView(view),
        };
        wgpu::BindGroupEntry { binding, resource }
    }
}

/// Records one view's frame into the host's encoder.
pub struct Recorder<'a> {
    pub device: &'a wgpu::Device,
    pub queue: &'a wgpu::Queue,
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub pipelines: &'a mut Pipelines,
    pub bind_groups: &'a mut BindGroups,
    /// Two for each stage.
    pub timestamps: Option<&'a wgpu::QuerySet>,
}

impl Recorder<'_> {
    pub fn clear(&mut self, buffer: &Buffer) {
        self.encoder.clear_buffer(buffer, 0, None);
    }

    /// Opens the compute pass of a stage.
    pub fn pass(&mut self, stage: Stage) -> Pass<'_> {
        let timestamp_writes = self.timestamps.map(|query_set| wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(2 * stage as u32),
            end_of_pass_write_index: Some(2 * stage as u32 + 1),
        });
        let descriptor =
            wgpu::ComputePassDescriptor { label: Some(stage.name()), timestamp_writes };
        let raw = self.encoder.begin_compute_pass(&descriptor);
        Pass { raw, device: self.device, pipelines: self.pipelines, bind_groups: self.bind_groups }
    }
}

pub struct Pass<'a> {
    raw: wgpu::ComputePass<'a>,
    device: &'a wgpu::Device,
    pipelines: &'a mut Pipelines,
    bind_groups: &'a mut BindGroups,
}

impl Pass<'_> {
    pub fn run(&mut self, kernel: &Kernel, [x, y, z]: [u32; 3], bindings: &[&dyn Binding]) {
        self.bind(kernel, bindings);
        self.raw.dispatch_workgroups(x, y, z);
    }

    /// Runs as many workgroups as the GPU wrote at the start of `groups`.
    pub fn run_indirect(&mut self, kernel: &Kernel, groups: &Buffer, bindings: &[&dyn Binding]) {
        self.run_indirect_at(kernel, groups, 0, bindings);
    }

    pub fn run_indirect_at(
        &mut self,
        kernel: &Kernel,
        groups: &Buffer,
        offset: u64,
        bindings: &[&dyn Binding],
    ) {
        self.bind(kernel, bindings);
        self.raw.dispatch_workgroups_indirect(groups, offset);
    }

    fn bind(&mut self, kernel: &Kernel, bindings: &[&dyn Binding]) {
        let device = self.device;
        let pipeline =
            self.pipelines.0.entry(kernel.label).or_insert_with(|| kernel.compile(device));
        let layout = || pipeline.get_bind_group_layout(0);
        self.raw.set_pipeline(pipeline);
        self.raw.set_bind_group(
            0,
            self.bind_groups.bind(device, kernel.label, layout, bindings),
            &[],
        );
    }
}

impl Kernel {
    fn compile(&self, device: &wgpu::Device) -> wgpu::ComputePipeline {
        let label = Some(self.label);
        let source = wgpu::ShaderSource::Wgsl(self.sources.concat().into());
        device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label,
            layout: None,
            module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source }),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        })
    }
}
