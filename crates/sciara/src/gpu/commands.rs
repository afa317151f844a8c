//! Commands that wait to be encoded, so that all the kernels that they need compile side by side.

use std::ops::Range;
use std::sync::Arc;

use super::bound::Bound;
use super::kernel::Linked;
use crate::Stage;

/// A query set, and its queries for the start and the end of a pass.
pub(super) type Lap = (wgpu::QuerySet, [Option<u32>; 2]);

pub(super) enum Command {
    /// This many bytes, from the start.
    Clear(wgpu::Buffer, u64),
    Compute(Option<(Stage, Lap)>, Vec<(Arc<Bound>, Groups)>),
    Paint(Option<Lap>, Arc<Bound>, Strips),
}

pub(super) enum Groups {
    Direct([u32; 3]),
    /// At this offset.
    Indirect(wgpu::Buffer, u64),
}

pub(super) struct Strips {
    pub target: wgpu::TextureView,
    pub vertices: Range<u32>,
    pub instances: Range<u32>,
}

/// They reach the encoder when it is asked for, or when this is dropped.
pub(super) struct Commands<'a> {
    pub waiting: Vec<Command>,
    encoder: &'a mut wgpu::CommandEncoder,
}

impl<'a> Commands<'a> {
    pub fn new(encoder: &'a mut wgpu::CommandEncoder) -> Self {
        Self { waiting: Vec::new(), encoder }
    }

    pub fn encoder(&mut self) -> &mut wgpu::CommandEncoder {
        for command in self.waiting.drain(..) {
            match command {
                Command::Clear(buffer, bytes) => self.encoder.clear_buffer(&buffer, 0, Some(bytes)),
                Command::Compute(timed, runs) => compute(self.encoder, timed.as_ref(), &runs),
                Command::Paint(lap, bound, strips) => {
                    paint(self.encoder, lap.as_ref(), &bound, strips)
                }
            }
        }
        self.encoder
    }
}

impl Drop for Commands<'_> {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.encoder();
        }
    }
}

fn compute(
    encoder: &mut wgpu::CommandEncoder,
    timed: Option<&(Stage, Lap)>,
    runs: &[(Arc<Bound>, Groups)],
) {
    let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
        label: Some(timed.map_or("sciara", |(stage, _)| stage.name())),
        timestamp_writes: timed.map(|&(_, (ref query_set, [start, end]))| {
            wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: start,
                end_of_pass_write_index: end,
            }
        }),
    });
    for (bound, groups) in runs {
        if let Linked::Compute(pipeline) = bound.pipeline.linked() {
            pass.set_pipeline(pipeline);
        }
        pass.set_bind_group(0, bound.group(), &[]);
        match *groups {
            Groups::Direct([x, y, z]) => pass.dispatch_workgroups(x, y, z),
            Groups::Indirect(ref buffer, at) => pass.dispatch_workgroups_indirect(buffer, at),
        }
    }
}

fn paint(encoder: &mut wgpu::CommandEncoder, lap: Option<&Lap>, bound: &Bound, strips: Strips) {
    let (view, store) = (&strips.target, wgpu::StoreOp::Store);
    let color = [Some(wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load: wgpu::LoadOp::Load, store },
    })];
    let is_depth = view.texture().format().has_depth_aspect();
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(bound.pipeline.label),
        color_attachments: if is_depth { &[] } else { &color },
        depth_stencil_attachment: is_depth.then_some(wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Load, store }),
            stencil_ops: None,
        }),
        timestamp_writes: lap.map(|&(ref query_set, [start, end])| {
            wgpu::RenderPassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: start,
                end_of_pass_write_index: end,
            }
        }),
        ..Default::default()
    });
    if let Linked::Render(pipeline) = bound.pipeline.linked() {
        pass.set_pipeline(pipeline);
    }
    pass.set_bind_group(0, bound.group(), &[]);
    pass.draw(strips.vertices, strips.instances);
}
