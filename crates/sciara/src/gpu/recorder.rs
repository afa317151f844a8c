//! Records kernels into the host's encoder.

use std::ops::Range;

use super::{BindGroups, Binding, Buffer, Kernel, Pipelines, Timer};
use crate::Stage;

/// Records one view's frame. Unless they are timed, kernels share a compute pass until something
/// else is recorded, so clear buffers early.
pub struct Recorder<'a> {
    pub device: &'a wgpu::Device,
    pub queue: &'a wgpu::Queue,
    pub prelude: &'a str,
    open: Option<wgpu::ComputePass<'static>>,
    encoder: &'a mut wgpu::CommandEncoder,
    pipelines: &'a mut Pipelines,
    bind_groups: &'a mut BindGroups,
    timer: Option<&'a mut Timer>,
}

impl<'a> Recorder<'a> {
    /// `prelude` is WGSL that is put before each kernel's own.
    pub fn new(
        (device, queue, encoder): (&'a wgpu::Device, &'a wgpu::Queue, &'a mut wgpu::CommandEncoder),
        pipelines: &'a mut Pipelines,
        bind_groups: &'a mut BindGroups,
        prelude: &'a str,
        timer: Option<&'a mut Timer>,
    ) -> Self {
        Self { device, queue, prelude, open: None, encoder, pipelines, bind_groups, timer }
    }

    pub fn encoder(&mut self) -> &mut wgpu::CommandEncoder {
        self.open = None;
        self.encoder
    }

    pub fn clear(&mut self, buffer: &Buffer) {
        self.clear_start(buffer, buffer.size());
    }

    pub fn clear_start(&mut self, buffer: &Buffer, bytes: u64) {
        self.encoder().clear_buffer(buffer, 0, Some(bytes));
    }

    /// For kernels whose time counts towards `stage`.
    pub fn pass(&mut self, stage: Stage) -> Pass<'_> {
        let lap = self.timer.as_mut().and_then(|timer| timer.lap(self.device, stage));
        let timestamp_writes =
            lap.map(|(query_set, [start, end])| wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: start,
                end_of_pass_write_index: end,
            });
        self.open.take_if(|_| timestamp_writes.is_some());
        let label = Some(if timestamp_writes.is_some() { stage.name() } else { "sciara" });
        let descriptor = wgpu::ComputePassDescriptor { label, timestamp_writes };
        let begin = || self.encoder.begin_compute_pass(&descriptor).forget_lifetime();
        Pass {
            raw: self.open.get_or_insert_with(begin),
            device: self.device,
            pipelines: self.pipelines,
            bind_groups: self.bind_groups,
            prelude: self.prelude,
        }
    }

    /// Draws strips of triangles over what `target` holds. Colours blend by their alpha, and depths
    /// overwrite. Its time counts towards [`Stage::Draw`].
    pub fn paint(
        &mut self,
        kernel: &Kernel,
        target: &wgpu::TextureView,
        format: wgpu::TextureFormat,
        [vertices, instances]: [Range<u32>; 2],
        bindings: &[&dyn Binding],
    ) {
        self.open = None;
        let device = self.device;
        let link = || {
            let module = &kernel.module(device, self.prelude);
            let pipeline = strip_pipeline(device, kernel.label, module, format);
            let layout = pipeline.get_bind_group_layout(0);
            (pipeline, layout)
        };
        let variants = self.pipelines.render.entry(format).or_default();
        let (pipeline, layout) = variants.get(kernel, self.prelude, link);
        let lap = self.timer.as_mut().and_then(|timer| timer.lap(device, Stage::Draw));
        let store = wgpu::StoreOp::Store;
        let color = [Some(wgpu::RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Load, store },
        })];
        let depth = format.has_depth_aspect().then_some(wgpu::RenderPassDepthStencilAttachment {
            view: target,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Load, store }),
            stencil_ops: None,
        });
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(kernel.label),
            color_attachments: if depth.is_some() { &[] } else { &color },
            depth_stencil_attachment: depth,
            timestamp_writes: lap.map(|(query_set, [start, end])| {
                wgpu::RenderPassTimestampWrites {
                    query_set,
                    beginning_of_pass_write_index: start,
                    end_of_pass_write_index: end,
                }
            }),
            ..Default::default()
        });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, self.bind_groups.bind(device, kernel.label, layout, bindings), &[]);
        pass.draw(vertices, instances);
    }
}

pub struct Pass<'a> {
    raw: &'a mut wgpu::ComputePass<'static>,
    device: &'a wgpu::Device,
    pipelines: &'a mut Pipelines,
    pub bind_groups: &'a mut BindGroups,
    pub prelude: &'a str,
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
        let link = || kernel.link(device, self.prelude);
        let (pipeline, layout) = self.pipelines.compute.get(kernel, self.prelude, link);
        let group = self.bind_groups.bind(device, kernel.label, layout, bindings);
        self.raw.set_pipeline(pipeline);
        self.raw.set_bind_group(0, group, &[]);
    }
}

fn strip_pipeline(
    device: &wgpu::Device,
    label: &str,
    module: &wgpu::ShaderModule,
    format: wgpu::TextureFormat,
) -> wgpu::RenderPipeline {
    let blend = Some(wgpu::BlendState::ALPHA_BLENDING);
    let color = [Some(wgpu::ColorTargetState { blend, ..format.into() })];
    let depth_stencil = format.has_depth_aspect().then(|| wgpu::DepthStencilState {
        format,
        depth_write_enabled: Some(true),
        depth_compare: Some(wgpu::CompareFunction::Always),
        stencil: Default::default(),
        bias: Default::default(),
    });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(label),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: if depth_stencil.is_some() { &[] } else { &color },
        }),
        depth_stencil,
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
