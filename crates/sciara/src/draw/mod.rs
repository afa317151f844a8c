//! Draw: rasterises the culled clusters into the pool, in compute.
//!
//! A triangle is fetched once and drawn into every stale page of every level that it touches. The
//! hardware rasteriser would need it again for each page, with clipping; `docs/architecture.md`
//! has the comparison.

use crate::Stage;
use crate::cache::{Cache, SLOTS_WGSL};
use crate::casters::{self, Casters};
use crate::cull::{BATCH_WGSL, Cull};
use crate::gpu::{Buffer, Kernel, QUEUE_WGSL, Recorder, WorkQueue};
use crate::layout::frame::SLOT_WORDS;
use crate::layout::{FRAME_WGSL, Layout, RECTS_WGSL};

macro_rules! raster_kernel {
    ($label:literal, $($source:expr),+) => {
        Kernel {
            label: $label,
            sources: &[
                FRAME_WGSL,
                RECTS_WGSL,
                QUEUE_WGSL[0],
                casters::WGSL,
                casters::ALPHA_WGSL,
                SLOTS_WGSL,
                BATCH_WGSL,
                include_str!("triangle.wgsl"),
                $($source),+
            ],
        }
    };
}

pub const CLEAR: Kernel = Kernel {
    label: "sciara clear",
    sources: &[FRAME_WGSL, RECTS_WGSL, QUEUE_WGSL[0], include_str!("clear.wgsl")],
};
pub const SMALL: Kernel =
    raster_kernel!("sciara small triangles", QUEUE_WGSL[1], include_str!("small.wgsl"));
pub const LARGE: Kernel = raster_kernel!("sciara large triangles", include_str!("large.wgsl"));

/// The pool's bytes for each page.
pub const PAGE_BYTES: u64 = 16 * SLOT_WORDS as u64;
/// Room in the list of large triangles, for each page of the pool.
const BANDS_PER_PAGE: u64 = 320;

pub struct Draw {
    pub pool: Buffer,
    pub bands: WorkQueue,
}

impl Draw {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            pool: Buffer::empty(device, "sciara pool"),
            bands: WorkQueue::new(device, "sciara bands"),
        }
    }

    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        casters: &Casters,
        slot_count: u32,
        layout: &Layout,
        cache: &Cache,
        cull: &Cull,
    ) {
        self.pool.resize(recorder.device, PAGE_BYTES * u64::from(slot_count));
        self.bands.reset(recorder, BANDS_PER_PAGE * u64::from(slot_count));

        let (Layout { frame, levels, .. }, Cache { table, stale, stale_levels, .. }) =
            (layout, cache);
        let (records, geometry, [pool, bands]) =
            (casters.records(), casters.geometry(), self.buffers());
        let (redraws, batches) = (&cache.redraws.buffer, &cull.batches.buffer);
        let mut pass = recorder.pass(Stage::Draw);
        pass.run_indirect(&CLEAR, redraws, &[redraws, pool]);
        pass.run_indirect(
            &SMALL,
            batches,
            &[frame, levels, stale_levels, records, geometry, table, stale, pool, batches, bands],
        );
        pass.run_indirect(
            &LARGE,
            bands,
            &[frame, levels, stale_levels, records, geometry, table, stale, pool, bands],
        );
    }

    pub fn buffers(&self) -> [&Buffer; 2] {
        [&self.pool, &self.bands.buffer]
    }
}
