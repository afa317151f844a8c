//! One view's share of the pipeline, and the order of a frame.

use bytemuck::{Pod, Zeroable};

use crate::cache::{AllocationHeader, Cache};
use crate::camera::Frustum;
use crate::casters::Casters;
use crate::cull::Cull;
use crate::draw::{BYTES_PER_SLOT, Draw};
use crate::gpu::{BindGroups, Pipelines, QueueHeader, Readback, Recorder};
use crate::inputs::Inputs;
use crate::layout::Layout;
use crate::layout::frame::TILE_TEXELS;
use crate::mask::Mask;
use crate::pace::Pace;
use crate::{Stage, Stats, filter, lookup};

type Timestamps = [[u64; 2]; Stage::ALL.len()];

/// The counters that are read back after each frame.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Report {
    allocation: AllocationHeader,
    redraws: QueueHeader,
    batches: QueueHeader,
    pieces: QueueHeader,
    timestamps: Timestamps,
}

impl Report {
    fn overflowed(&self) -> bool {
        self.batches.overflowed != 0 || self.pieces.overflowed != 0
    }
}

/// What all views share.
pub struct Context {
    pub device: wgpu::Device,
    pub pipelines: Pipelines,
    pub host_layout: wgpu::BindGroupLayout,
}

pub struct View {
    layout: Layout,
    cache: Cache,
    cull: Cull,
    draw: Draw,
    mask: Mask,
    pace: Pace,
    /// Our own view of the host's depth texture, if that has stencil too.
    depth_aspect: Option<wgpu::TextureView>,
    pub bind_groups: BindGroups,
    timestamps: Option<(wgpu::QuerySet, wgpu::Buffer)>,
    tick_ms: f64,
    reports: Readback<Report>,
    frames: u64,
}

impl View {
    pub fn new(device: &wgpu::Device) -> Self {
        let timestamps = device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| {
            let label = Some("sciara timestamps");
            let count = 2 * Stage::ALL.len() as u32;
            let resolved = device.create_buffer(&wgpu::BufferDescriptor {
                label,
                size: size_of::<Timestamps>() as u64,
                usage: wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC,
                mapped_at_creation: false,
            });
            let ty = wgpu::QueryType::Timestamp;
            (device.create_query_set(&wgpu::QuerySetDescriptor { label, ty, count }), resolved)
        });
        Self {
            layout: Layout::new(device),
            cache: Cache::new(device),
            cull: Cull::new(device),
            draw: Draw::new(device),
            mask: Mask::new(device),
            pace: Pace::default(),
            depth_aspect: None,
            bind_groups: BindGroups::default(),
            timestamps,
            tick_ms: 0.0,
            reports: Readback::default(),
            frames: 0,
        }
    }

    pub fn forget(&mut self) {
        self.layout.forget();
    }

    /// Makes room for the casters, and returns how many pages would take as much memory.
    pub fn fit_casters(&mut self, device: &wgpu::Device, casters: &Casters, suns: u32) -> u32 {
        if self.cache.fit_casters(device, casters) {
            self.layout.forget();
        }
        self.cull.fit(device, casters, suns.into());
        let lists: u64 = self.cull.buffers().iter().map(|buffer| buffer.size()).sum();
        ((self.cache.caster_bytes() + lists) / BYTES_PER_SLOT) as u32
    }

    /// A view that shaders can read. The default one of a texture with stencil is not.
    pub fn readable(&mut self, depth: &wgpu::TextureView) -> wgpu::TextureView {
        let texture = depth.texture();
        self.depth_aspect.take_if(|known| known.texture() != texture);
        if !texture.format().has_stencil_aspect() || texture.depth_or_array_layers() > 1 {
            return depth.clone();
        }
        let aspect = wgpu::TextureAspect::DepthOnly;
        let make =
            || texture.create_view(&wgpu::TextureViewDescriptor { aspect, ..Default::default() });
        self.depth_aspect.get_or_insert_with(make).clone()
    }

    /// Whether a list filled up in the newest frame to have been reported.
    pub fn has_overflowed(&self) -> bool {
        self.reports.newest().is_some_and(|(_, report)| report.overflowed())
    }

    pub fn most_new_pages(&mut self, budget_ms: f64) -> u32 {
        let newest = self.stats();
        self.pace.most_new_pages(budget_ms, newest)
    }

    pub fn record(
        &mut self,
        context: &mut Context,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        inputs: &Inputs,
        frustum: Frustum,
    ) {
        let Self { layout, cache, cull, draw, mask, bind_groups, .. } = self;
        let (device, casters) = (&context.device, inputs.casters);
        if cache.fit_pool(device, inputs.pool) {
            layout.forget();
        }
        let timestamps = self.timestamps.as_ref().map(|(queries, _)| queries);
        let pipelines = &mut context.pipelines;
        let recorder = &mut Recorder { device, queue, encoder, pipelines, bind_groups, timestamps };
        layout.record(recorder, inputs, frustum);
        cache.record(recorder, casters, layout);
        cull.record(recorder, casters, layout, cache);
        draw.record(recorder, inputs, layout, cache, cull);
        filter::record(recorder, cache, draw);
        mask.record(recorder, inputs, layout, cache, draw);

        let host_layout = || context.host_layout.clone();
        bind_groups.bind(
            device,
            lookup::LABEL,
            host_layout,
            &[&layout.frame, &layout.levels, &cache.table, &draw.pool, &mask.view],
        );
        self.tick_ms = f64::from(queue.get_timestamp_period()) * 1e-6;
        self.request_report(device, encoder);
    }

    pub fn stats(&self) -> Option<Stats> {
        let (frame, report) = self.reports.newest()?;
        let elapsed = |[start, end]: [u64; 2]| end.saturating_sub(start) as f64 * self.tick_ms;
        let stages = Stage::ALL.iter().copied().zip(report.timestamps.map(elapsed));
        Some(Stats {
            frame,
            pages_needed: report.allocation.needed,
            pages_refused: report.allocation.refused,
            pages_resident: report.allocation.resident,
            pages_added: report.allocation.added,
            texels: u64::from(report.redraws.tally) * u64::from(TILE_TEXELS.pow(2)),
            triangles: report.batches.tally.into(),
            overflowed: report.overflowed(),
            stage_ms: stages.filter(|_| self.timestamps.is_some()).collect(),
        })
    }

    pub fn bytes(&self) -> u64 {
        let stages = [
            &self.layout.buffers()[..],
            &self.cache.buffers(),
            &self.cull.buffers(),
            &self.draw.buffers(),
        ];
        stages.concat().iter().map(|buffer| buffer.size()).sum::<u64>()
            + self.mask.bytes()
            + self.reports.bytes()
    }

    fn request_report(&mut self, device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder) {
        let mut parts = vec![(&*self.cache.allocation, size_of::<AllocationHeader>())];
        let queues = [&self.cache.redraws, &self.cull.batches, &self.draw.pieces];
        parts.extend(queues.map(|queue| (&*queue.buffer, size_of::<QueueHeader>())));
        if let Some((queries, resolved)) = &self.timestamps {
            encoder.resolve_query_set(queries, 0..2 * Stage::ALL.len() as u32, resolved, 0);
            parts.push((resolved, size_of::<Timestamps>()));
        }
        self.reports.request(device, encoder, self.frames, &parts);
        self.frames += 1;
    }
}
