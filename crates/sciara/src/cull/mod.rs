//! Cull: which clusters touch a stale tile, and on which levels. Casters first, then their clusters.
//!
//! No list here can drop work. When too many clusters survive, the rest go on unculled.

use crate::Stage;
use crate::cache::{Cache, LAYERS_WGSL, STALE_WGSL};
use crate::casters::{self, Casters};
use crate::gpu::{Buffer, Kernel, QUEUE_WGSL, Recorder, WorkQueue};
use crate::layout::frame::Frame;
use crate::layout::{BOXES_WGSL, kernel};

pub const BATCH_WGSL: &str = include_str!("batch.wgsl");

macro_rules! cull_kernel {
    ($label:literal, $file:literal) => {
        kernel!(
            $label,
            BOXES_WGSL,
            QUEUE_WGSL[0],
            QUEUE_WGSL[1],
            casters::WGSL,
            LAYERS_WGSL,
            STALE_WGSL,
            BATCH_WGSL,
            include_str!("overlap.wgsl"),
            include_str!($file),
        )
    };
}

pub const CASTERS: Kernel = cull_kernel!("sciara cull casters", "casters.wgsl");
pub const CLUSTERS: Kernel = cull_kernel!("sciara cull clusters", "clusters.wgsl");

pub const MOST_SINGLE_CLUSTERS: u64 = 65536;

pub struct Cull {
    jobs: WorkQueue,
    pub batches: WorkQueue,
}

impl Cull {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            jobs: WorkQueue::new(device, "sciara jobs"),
            batches: WorkQueue::new(device, "sciara batches"),
        }
    }

    pub fn fit(&mut self, device: &wgpu::Device, casters: &Casters, suns: u64) {
        let (jobs, clusters) = (casters.capacity().jobs * suns, casters.capacity().clusters * suns);
        self.jobs.reserve(device, jobs);
        self.batches.reserve(device, clusters.min(MOST_SINGLE_CLUSTERS + jobs));
    }

    /// Its totals start again in a frame's `first` turn.
    pub fn clear(&self, recorder: &mut Recorder, first: bool) {
        self.jobs.clear(recorder, true);
        self.batches.clear(recorder, first);
    }

    pub fn record(&self, recorder: &mut Recorder, frame: &Frame, casters: &Casters, cache: &Cache) {
        let (jobs, batches) = (&self.jobs.buffer, &self.batches.buffer);
        let mut pass = recorder.pass(Stage::Cull);
        pass.run_indirect(
            &CASTERS,
            &cache.stale_levels,
            &cache.stale_bindings(frame, casters, &[jobs]),
        );
        pass.run_indirect(&CLUSTERS, jobs, &cache.stale_bindings(frame, casters, &[jobs, batches]));
    }

    pub fn bytes(&self) -> u64 {
        Buffer::total([&self.jobs.buffer, &self.batches.buffer])
    }
}
