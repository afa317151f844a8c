//! Cache: which slot of the pool holds each wanted page, and which of its tiles are stale.
//!
//! A page keeps its slot for as long as it is wanted. When the pool is too small, those with
//! the fewest votes go without, and lookups there fall through to a coarser level.

use bytemuck::{Pod, Zeroable};

use crate::Stage;
use crate::casters::{self, Casters};
use crate::gpu::{Binding, Buffer, Kernel, QUEUE_WGSL, Recorder, WorkQueue};
use crate::layout::frame::{MAX_LEVELS, WINDOW_PAGES};
use crate::layout::{BOXES_WGSL, FRAME_WGSL, Layout, RECTS_WGSL, VOTES_WGSL};
use crate::pool_size::PoolSize;

pub const SLOTS_WGSL: &str = include_str!("slots.wgsl");
pub const STALE_WGSL: &str = include_str!("stale.wgsl");
pub const QUARTER_WGSL: &str = include_str!("quarter.wgsl");

pub const KEEP: Kernel = Kernel {
    label: "sciara keep",
    sources: &[FRAME_WGSL, RECTS_WGSL, VOTES_WGSL, SLOTS_WGSL, include_str!("keep.wgsl")],
};
pub const ASSIGN: Kernel = Kernel {
    label: "sciara assign",
    sources: &[FRAME_WGSL, RECTS_WGSL, VOTES_WGSL, SLOTS_WGSL, include_str!("assign.wgsl")],
};
pub const INVALIDATE: Kernel = Kernel {
    label: "sciara invalidate",
    sources: &[
        FRAME_WGSL,
        RECTS_WGSL,
        BOXES_WGSL,
        casters::WGSL,
        SLOTS_WGSL,
        include_str!("invalidate.wgsl"),
    ],
};
pub const COLLECT: Kernel = Kernel {
    label: "sciara collect",
    sources: &[
        FRAME_WGSL,
        RECTS_WGSL,
        QUEUE_WGSL[0],
        QUEUE_WGSL[1],
        SLOTS_WGSL,
        include_str!("backing.wgsl"),
        include_str!("collect.wgsl"),
    ],
};

pub const LAYERS: u64 = 2;
pub const STALE_PAGE_BYTES: u64 = 8;
pub const SLOT_BYTES: u64 = 32;
pub const DRAWN_BYTES: u64 = 32;
pub const STALE_LEVELS_BYTES: u64 = 32 + 16 * LAYERS * (1 + MAX_LEVELS as u64);

/// The start of `Allocation` in `slots.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct AllocationHeader {
    pub needed: u32,
    pub refused: u32,
    pub resident: u32,
    pub added: u32,
    least_new_priority: u32,
    free_count: u32,
}

pub struct Cache {
    pool: PoolSize,
    slots: Buffer,
    drawn: Buffer,
    stale_rects: Buffer,
    pub allocation: Buffer,
    /// For each page, its slot plus one.
    pub table: Buffer,
    /// For each layer of each slot, what to redraw and where.
    pub stale: Buffer,
    pub stale_levels: Buffer,
    pub redraws: WorkQueue,
}

impl Cache {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            pool: PoolSize::default(),
            slots: Buffer::empty(device, "sciara slots"),
            drawn: Buffer::empty(device, "sciara drawn"),
            stale_rects: Buffer::new(device, "sciara stale rects", 16 * LAYERS * MAX_LEVELS as u64),
            allocation: Buffer::empty(device, "sciara allocation"),
            table: Buffer::empty(device, "sciara table"),
            stale: Buffer::empty(device, "sciara stale"),
            stale_levels: Buffer::new(device, "sciara stale levels", STALE_LEVELS_BYTES),
            redraws: WorkQueue::new(device, "sciara redraws"),
        }
    }

    /// Makes room for the casters. Returns whether that lost what the cache remembered.
    pub fn fit_casters(&mut self, device: &wgpu::Device, casters: &Casters) -> bool {
        self.drawn.reserve(device, DRAWN_BYTES * u64::from(casters.record_count()))
    }

    /// The same for the pool.
    pub fn fit_pool(&mut self, device: &wgpu::Device, pool: PoolSize) -> bool {
        let slot_count = u64::from(pool.pages);
        self.stale.resize(device, LAYERS * STALE_PAGE_BYTES * (slot_count + 1));
        self.allocation.resize(device, size_of::<AllocationHeader>() as u64 + 4 * slot_count);
        self.redraws.reserve(device, 4 * slot_count);
        self.slots.resize(device, SLOT_BYTES * slot_count);
        std::mem::replace(&mut self.pool, pool) != pool
    }

    /// The bytes that follow the number of casters.
    pub fn caster_bytes(&self) -> u64 {
        self.drawn.size()
    }

    pub fn record(&mut self, recorder: &mut Recorder, casters: &Casters, layout: &Layout) {
        self.table.resize(recorder.device, layout.per_page_bytes());
        for buffer in [&self.table, &self.stale, &self.stale_rects] {
            recorder.clear(buffer);
        }
        self.redraws.clear(recorder);

        let Layout { frame, levels, votes, histogram, .. } = layout;
        let Self {
            slots, drawn, stale_rects, allocation, table, stale, stale_levels, redraws, ..
        } = &*self;
        let mut pass = recorder.pass(Stage::Cache);
        pass.run(&KEEP, [1; 3], &[frame, levels, votes, histogram, slots, table, allocation]);
        let each_page = [WINDOW_PAGES / 8, WINDOW_PAGES / 8, layout.level_count];
        pass.run(&ASSIGN, each_page, &[levels, votes, slots, table, allocation, stale]);
        pass.run(
            &INVALIDATE,
            [casters.record_count().div_ceil(64), 1, 1],
            &[
                frame,
                levels,
                casters.records(),
                casters.geometry(),
                table,
                drawn,
                stale,
                stale_rects,
            ],
        );
        pass.run(
            &COLLECT,
            [1; 3],
            &[frame, slots, table, stale_rects, stale, stale_levels, &redraws.buffer],
        );
    }

    /// The bindings of `stale.wgsl`, followed by a kernel's `own`.
    pub fn stale_bindings<'a>(
        &'a self,
        layout: &'a Layout,
        casters: &'a Casters,
        own: &[&'a dyn Binding],
    ) -> Vec<&'a dyn Binding> {
        let (Layout { frame, levels, .. }, Self { stale_levels, table, stale, .. }) =
            (layout, self);
        let (records, geometry) = (casters.records(), casters.geometry());
        let shared: [&dyn Binding; 7] =
            [frame, levels, stale_levels, records, geometry, table, stale];
        [&shared, own].concat()
    }

    pub fn buffers(&self) -> [&Buffer; 8] {
        let Self {
            slots, drawn, stale_rects, allocation, table, stale, stale_levels, redraws, ..
        } = self;
        [slots, drawn, stale_rects, allocation, table, stale, stale_levels, &redraws.buffer]
    }
}
