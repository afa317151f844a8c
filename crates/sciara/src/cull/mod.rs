//! Cull: which clusters touch a stale tile, and on which levels. Casters first, then their clusters.
//!
//! No list here can drop work. When too many clusters survive, the rest go on unculled.

use crate::Stage;
use crate::cache::{self, Cache, LAYERS_WGSL, STALE_WGSL, atlas};
use crate::casters::{self, Casters};
use crate::gpu::{Buffer, QUEUE_WGSL, Recorder, WorkQueue};
use crate::layout::frame::Frame;
use crate::layout::{LightKernels, light_kernels};

pub const BATCH_WGSL: &str = include_str!("batch.wgsl");

pub const OVERLAP_WGSL: &str = include_str!("overlap.wgsl");
pub const SUNS_WGSL: &str = include_str!("suns.wgsl");
pub const LAMPS_WGSL: &str = include_str!("lamps.wgsl");

macro_rules! cull_kernels {
    ($label:literal, $file:literal) => {
        light_kernels!(
            $label,
            [cache::TABLE_WGSL, SUNS_WGSL],
            [atlas::TABLE_WGSL, self::LAMPS_WGSL],
            QUEUE_WGSL[0],
            QUEUE_WGSL[1],
            casters::WGSL,
            LAYERS_WGSL,
            STALE_WGSL,
            BATCH_WGSL,
            OVERLAP_WGSL,
            include_str!($file),
        )
    };
}

pub const CASTERS: LightKernels = cull_kernels!("sciara cull casters", "casters.wgsl");
pub const CLUSTERS: LightKernels = cull_kernels!("sciara cull clusters", "clusters.wgsl");

pub const MOST_SINGLE_CLUSTERS: u64 = 65536;
pub const MOST_LAMP_JOBS: u64 = 49152;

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

    /// Makes room for this many `lights` of the frame's kind.
    pub fn fit(&mut self, device: &wgpu::Device, frame: &Frame, casters: &Casters, lights: u64) {
        let (once, clusters) = (casters.capacity().jobs, casters.capacity().clusters * lights);
        let jobs = if frame.is_of_lamps() {
            once + MOST_LAMP_JOBS.min(once * lights)
        } else {
            once * lights
        };
        self.jobs.reserve(device, jobs);
        self.batches.reserve(device, (clusters + once).min(MOST_SINGLE_CLUSTERS + jobs));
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
            CASTERS.of(frame),
            &cache.stale_levels,
            &cache.stale_bindings(frame, casters, &[jobs]),
        );
        pass.run_indirect(
            CLUSTERS.of(frame),
            jobs,
            &cache.stale_bindings(frame, casters, &[jobs, batches]),
        );
    }

    pub fn bytes(&self) -> u64 {
        Buffer::total([&self.jobs.buffer, &self.batches.buffer])
    }
}
