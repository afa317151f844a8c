//! Draw: rasterises the culled clusters into the pool, in compute.
//!
//! A triangle is fetched once for every level that it touches. Where it is small, its thread
//! scatters it with atomics. Where it is large it is binned, and each page gathers its own.
//! `docs/architecture.md` has the comparison with the hardware rasteriser.

use crate::Stage;
use crate::cache::{Cache, QUARTER_WGSL, SLOTS_WGSL, STALE_WGSL};
use crate::casters::{self, Casters};
use crate::cull::{BATCH_WGSL, Cull};
use crate::gpu::{Buffer, ITEM_BYTES, Kernel, QUEUE_WGSL, Recorder, WorkQueue};
use crate::layout::frame::SLOT_WORDS;
use crate::layout::{BOXES_WGSL, FRAME_WGSL, Layout, RECTS_WGSL};
use crate::pool_size::PoolSize;

const LISTS_WGSL: &str = include_str!("lists.wgsl");
const SCATTER_WGSL: &str = include_str!("scatter.wgsl");

macro_rules! raster_kernel {
    ($label:literal, $($source:expr),+) => {
        Kernel {
            label: $label,
            sources: &[
                FRAME_WGSL,
                RECTS_WGSL,
                BOXES_WGSL,
                QUEUE_WGSL[0],
                casters::WGSL,
                casters::ALPHA_WGSL,
                SLOTS_WGSL,
                LISTS_WGSL,
                include_str!("triangle.wgsl"),
                $($source),+
            ],
        }
    };
}

pub const CLEAR: Kernel = Kernel {
    label: "sciara clear",
    sources: &[
        FRAME_WGSL,
        RECTS_WGSL,
        QUEUE_WGSL[0],
        SLOTS_WGSL,
        QUARTER_WGSL,
        LISTS_WGSL,
        include_str!("clear.wgsl"),
    ],
};
pub const SMALL: Kernel = raster_kernel!(
    "sciara small triangles",
    STALE_WGSL,
    BATCH_WGSL,
    SCATTER_WGSL,
    include_str!("small.wgsl")
);
pub const BIN: Kernel =
    raster_kernel!("sciara bin", STALE_WGSL, SCATTER_WGSL, include_str!("bin.wgsl"));
pub const GATHER: Kernel =
    raster_kernel!("sciara gather", QUARTER_WGSL, include_str!("gather.wgsl"));

/// The pool's bytes for each page.
pub const PAGE_BYTES: u64 = 16 * SLOT_WORDS as u64;
pub const LIST_WORDS: u64 = 129;
/// Room for large triangles, for each page of the pool.
const PIECES_PER_PAGE: u64 = 576;
const LISTS_BYTES: u64 = 2 * 4 * LIST_WORDS;
/// All that a slot of the pool brings with it.
pub const BYTES_PER_SLOT: u64 = PAGE_BYTES + LISTS_BYTES + ITEM_BYTES * PIECES_PER_PAGE;

pub struct Draw {
    pub pool: Buffer,
    pub pieces: WorkQueue,
    lists: Buffer,
}

impl Draw {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            pool: Buffer::empty(device, "sciara pool"),
            pieces: WorkQueue::new(device, "sciara pieces"),
            lists: Buffer::empty(device, "sciara lists"),
        }
    }

    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        casters: &Casters,
        size: PoolSize,
        layout: &Layout,
        cache: &Cache,
        cull: &Cull,
    ) {
        self.pool.resize(recorder.device, PAGE_BYTES * size.slots());
        self.lists.resize(recorder.device, LISTS_BYTES * size.slots());
        self.pieces.reserve(recorder.device, PIECES_PER_PAGE * size.slots());
        self.pieces.clear(recorder);

        let (Layout { frame, levels, .. }, Cache { table, stale, stale_levels, .. }) =
            (layout, cache);
        let (records, geometry, [pool, pieces, lists]) =
            (casters.records(), casters.geometry(), self.buffers());
        let (redraws, batches) = (&cache.redraws.buffer, &cull.batches.buffer);
        let mut pass = recorder.pass(Stage::Draw);
        pass.run_indirect(&CLEAR, redraws, &[redraws, stale, pool, lists]);
        pass.run_indirect(
            &SMALL,
            batches,
            &[frame, levels, stale_levels, records, geometry, table, stale, pool, batches, pieces],
        );
        pass.run(
            &BIN,
            [size.pages, 1, 1],
            &[frame, levels, stale_levels, records, geometry, table, stale, pool, pieces, lists],
        );
        pass.run_indirect(
            &GATHER,
            redraws,
            &[frame, levels, records, geometry, stale, pool, redraws, pieces, lists],
        );
    }

    pub fn buffers(&self) -> [&Buffer; 3] {
        [&self.pool, &self.pieces.buffer, &self.lists]
    }
}
