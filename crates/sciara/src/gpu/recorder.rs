//! Records kernels for the host's encoder.

use std::ops::Range;
use std::sync::Arc;

use super::bound::Bound;
use super::commands::{Command, Commands, Groups, Strips};
use super::{BindGroups, Binding, Buffer, Kernel, Pipelines, Timer};
use crate::Stage;

/// All that the stages of one frame record with. Their commands reach the encoder once it is dropped.
pub struct Recording<'a> {
    device: &'a wgpu::Device,
    queue: &'a wgpu::Queue,
    commands: Commands<'a>,
    pipelines: &'a mut Pipelines,
    timer: Option<&'a mut Timer>,
}

impl<'a> Recording<'a> {
    pub fn new(
        (device, queue, encoder): (&'a wgpu::Device, &'a wgpu::Queue, &'a mut wgpu::CommandEncoder),
        pipelines: &'a mut Pipelines,
        timer: Option<&'a mut Timer>,
    ) -> Self {
        Self { device, queue, commands: Commands::new(encoder), pipelines, timer }
    }

    /// `prelude` is WGSL that is put before each kernel's own.
    pub fn recorder<'b>(
        &'b mut self,
        bind_groups: &'b mut BindGroups,
        prelude: &'b str,
    ) -> Recorder<'b, 'a> {
        Recorder { device: self.device, queue: self.queue, prelude, bind_groups, recording: self }
    }
}

/// Records some stages. Unless they are timed, kernels share a compute pass until something else is
/// recorded, so clear buffers early.
pub struct Recorder<'a, 'frame> {
    pub device: &'a wgpu::Device,
    pub queue: &'a wgpu::Queue,
    pub prelude: &'a str,
    bind_groups: &'a mut BindGroups,
    recording: &'a mut Recording<'frame>,
}

impl Recorder<'_, '_> {
    /// Waits for the kernels so far to be compiled.
    pub fn encoder(&mut self) -> &mut wgpu::CommandEncoder {
        self.recording.commands.encoder()
    }

    pub fn clear(&mut self, buffer: &Buffer) {
        self.clear_start(buffer, buffer.size());
    }

    pub fn clear_start(&mut self, buffer: &Buffer, bytes: u64) {
        self.recording.commands.waiting.push(Command::Clear(wgpu::Buffer::clone(buffer), bytes));
    }

    /// For kernels whose time counts towards `stage`.
    pub fn pass(&mut self, stage: Stage) -> Pass<'_> {
        let Recording { commands, pipelines, timer, .. } = self.recording;
        let lap = timer.as_mut().and_then(|timer| timer.lap(self.device, stage));
        let is_open = matches!(commands.waiting.last(), Some(Command::Compute(None, _)));
        if lap.is_some() || !is_open {
            commands.waiting.push(Command::Compute(lap.map(|lap| (stage, lap)), Vec::new()));
        }
        let Some(Command::Compute(_, runs)) = commands.waiting.last_mut() else {
            unreachable!("a pass is open")
        };
        let (device, prelude) = (self.device, self.prelude);
        Pass { runs, device, pipelines, bind_groups: self.bind_groups, prelude }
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
        let Recording { commands, pipelines, timer, .. } = self.recording;
        let lap = timer.as_mut().and_then(|timer| timer.lap(self.device, Stage::Draw));
        let pipeline = pipelines.get(self.device, kernel, self.prelude, Some(format));
        let strips = Strips { target: target.clone(), vertices, instances };
        commands.waiting.push(Command::Paint(
            lap,
            self.bind_groups.bind(pipeline, bindings),
            strips,
        ));
    }
}

pub struct Pass<'a> {
    runs: &'a mut Vec<(Arc<Bound>, Groups)>,
    device: &'a wgpu::Device,
    pipelines: &'a mut Pipelines,
    pub bind_groups: &'a mut BindGroups,
    pub prelude: &'a str,
}

impl Pass<'_> {
    pub fn run(&mut self, kernel: &Kernel, groups: [u32; 3], bindings: &[&dyn Binding]) {
        self.push(kernel, Groups::Direct(groups), bindings);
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
        self.push(kernel, Groups::Indirect(wgpu::Buffer::clone(groups), offset), bindings);
    }

    fn push(&mut self, kernel: &Kernel, groups: Groups, bindings: &[&dyn Binding]) {
        let pipeline = self.pipelines.get(self.device, kernel, self.prelude, None);
        self.runs.push((self.bind_groups.bind(pipeline, bindings), groups));
    }
}
