//! Draw: rasterises the culled clusters into the pool, in compute.
//!
//! A triangle is fetched once for all the levels that it touches. Where it is small, its thread
//! scatters it with atomics. Where it is large it is binned, and each page gathers its own.
//! `docs/architecture.md` has the comparison with the hardware rasteriser.

mod faces;
pub mod store;

pub use faces::Faces;

use crate::Stage;
use crate::cache::{self, Cache, LAYERS_WGSL, QUARTER_WGSL, STALE_WGSL, atlas};
use crate::casters::{self, Casters};
use crate::cull::{self, BATCH_WGSL, Cull};
use crate::gpu::{Buffer, ITEM_BYTES, Kernel, QUEUE_WGSL, Recorder, WorkQueue};
use crate::layout::frame::{Frame, SLOT_WORDS};
use crate::layout::{LightKernels, kernel, light_kernels};

const LISTS_WGSL: &str = include_str!("lists.wgsl");
const OVERFLOW_WGSL: &str = include_str!("overflow.wgsl");
const SCATTER_WGSL: &str = include_str!("scatter.wgsl");

const PARALLEL: &str = include_str!("parallel.wgsl");
const PERSPECTIVE: &str = include_str!("perspective.wgsl");

macro_rules! raster_kernels {
    ($label:literal, [$($sun:expr),*], [$($lamp:expr),*], $($source:expr),+) => {
        light_kernels!(
            $label,
            [PARALLEL $(, $sun)*],
            [PERSPECTIVE $(, $lamp)*],
            QUEUE_WGSL[0],
            casters::WGSL,
            casters::SHAPE_WGSL,
            LAYERS_WGSL,
            LISTS_WGSL,
            include_str!("triangle.wgsl"),
            include_str!("load.wgsl"),
            $($source),+
        )
    };
}

pub const CLEAR: Kernel =
    kernel!("sciara clear", QUEUE_WGSL[0], LAYERS_WGSL, QUARTER_WGSL, include_str!("clear.wgsl"));
pub const ROUND: Kernel =
    kernel!("sciara round", QUEUE_WGSL[0], LISTS_WGSL, include_str!("round.wgsl"));
pub const SMALL: LightKernels = raster_kernels!(
    "sciara small triangles",
    [cache::TABLE_WGSL, cull::SUNS_WGSL],
    [atlas::TABLE_WGSL, cull::LAMPS_WGSL],
    cull::OVERLAP_WGSL,
    STALE_WGSL,
    BATCH_WGSL,
    SCATTER_WGSL,
    OVERFLOW_WGSL,
    include_str!("small.wgsl")
);
pub const BIN: LightKernels = raster_kernels!(
    "sciara bin",
    [cache::TABLE_WGSL],
    [atlas::TABLE_WGSL],
    STALE_WGSL,
    BATCH_WGSL,
    SCATTER_WGSL,
    OVERFLOW_WGSL,
    include_str!("bin.wgsl")
);
pub const GATHER: LightKernels =
    raster_kernels!("sciara gather", [], [], QUARTER_WGSL, include_str!("gather.wgsl"));

/// The most pages in one view's pool.
pub const MAX_POOL_PAGES: u32 = 16384;
/// The pool's bytes for each page.
pub const PAGE_BYTES: u64 = 16 * SLOT_WORDS as u64;
pub const LIST_WORDS: u64 = 129;
/// Room for large triangles, for each page of the pool.
const PIECES_PER_PAGE: u64 = 576;
const LISTS_BYTES: u64 = 2 * 4 * LIST_WORDS;
/// All that a slot of the pool brings with it.
pub const BYTES_PER_SLOT: u64 = PAGE_BYTES + LISTS_BYTES + ITEM_BYTES * PIECES_PER_PAGE;

/// How many rounds a frame has for large triangles. An idle one costs a GPU about 0.05 ms, so it
/// gets them only after an overflow. Without them it draws the excess in long loops, which is
/// merely slow; but Mesa 22's software rasteriser cuts long loops short, and would lose shadows.
pub fn rounds(is_software: bool, overflowed: bool) -> u32 {
    if is_software || overflowed { 6 } else { 1 }
}

pub struct Draw {
    pub pool: Buffer,
    pub pieces: WorkQueue,
    lists: Buffer,
    dispatches: Buffer,
}

impl Draw {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            pool: Buffer::empty(device, "sciara pool"),
            pieces: WorkQueue::new(device, "sciara pieces"),
            lists: Buffer::empty(device, "sciara lists"),
            dispatches: Buffer::new(device, "sciara dispatches", 48),
        }
    }

    /// Makes the pool this many slots.
    pub fn fit(&mut self, device: &wgpu::Device, slots: u64) {
        self.pool.resize(device, PAGE_BYTES * slots);
        self.lists.resize(device, LISTS_BYTES * slots);
        self.pieces.resize(device, PIECES_PER_PAGE * slots);
    }

    pub fn record(
        &self,
        recorder: &mut Recorder,
        frame: &Frame,
        casters: &Casters,
        cache: &Cache,
        cull: &Cull,
    ) {
        let (uniform, views, stale) = (&frame.uniform, frame.views(), &cache.stale);
        let (Self { pool, lists, dispatches, .. }, pieces) = (self, &self.pieces.buffer);
        let (records, geometry) = (casters.records(), casters.geometry());
        let (redraws, batches) = (&cache.redraws.buffer, &cull.batches.buffer);
        let for_small = cache.stale_bindings(frame, casters, &[pool, batches, pieces]);
        let for_bin = cache.stale_bindings(frame, casters, &[pool, pieces, lists, batches]);
        let (plain, [effects, sections]) = (recorder.prelude, casters.hooks_wgsl());
        let hooked = [plain, effects, sections].concat();
        let mut pass = recorder.pass(Stage::Draw);
        pass.run_indirect(&CLEAR, redraws, &[redraws, stale, pool]);
        for _ in 0..frame.draw_rounds() {
            pass.prelude = plain;
            pass.run(&ROUND, [1; 3], &[batches, redraws, pieces, lists, dispatches]);
            pass.prelude = &hooked;
            pass.run_indirect(SMALL.of(frame), dispatches, &for_small);
            pass.run_indirect_at(BIN.of(frame), dispatches, 32, &for_bin);
            pass.run_indirect_at(
                GATHER.of(frame),
                dispatches,
                16,
                &[uniform, views, records, geometry, stale, pool, redraws, pieces, lists],
            );
        }
    }

    pub fn bytes(&self) -> u64 {
        Buffer::total([&self.pool, &self.pieces.buffer, &self.lists, &self.dispatches])
    }
}
