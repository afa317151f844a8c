//! Which slot of the pool holds each virtual page.
//!
//! A page keeps its slot for as long as it is wanted. When the pool is too small, those with
//! the fewest votes go without, and lookups there fall through to a coarser level.

use bytemuck::{Pod, Zeroable};

use super::{CHANGED_WGSL, Cache, LAYERS_WGSL, PUBLISH_WGSL};
use crate::Stage;
use crate::casters::Casters;
use crate::gpu::{Buffer, Kernel, QUEUE_WGSL, Recorder};
use crate::layout::frame::Frame;
use crate::layout::kernel;
use crate::layout::pages::{PageLayout, PoolSize, VOTES_WGSL};

pub const SLOTS_WGSL: &str = include_str!("slots.wgsl");

pub const KEEP: Kernel = kernel!("sciara keep", VOTES_WGSL, SLOTS_WGSL, include_str!("keep.wgsl"));
pub const ASSIGN: Kernel =
    kernel!("sciara assign", VOTES_WGSL, LAYERS_WGSL, SLOTS_WGSL, include_str!("assign.wgsl"));
pub const COLLECT: Kernel = kernel!(
    "sciara collect",
    QUEUE_WGSL[0],
    QUEUE_WGSL[1],
    LAYERS_WGSL,
    CHANGED_WGSL,
    PUBLISH_WGSL,
    SLOTS_WGSL,
    include_str!("backing.wgsl"),
    include_str!("collect.wgsl"),
);

pub const SLOT_BYTES: u64 = 40;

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

pub struct Residents {
    size: PoolSize,
    pub slots: Buffer,
    pub allocation: Buffer,
}

impl Residents {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            size: PoolSize::default(),
            slots: Buffer::empty(device, "sciara slots"),
            allocation: Buffer::empty(device, "sciara allocation"),
        }
    }

    /// Makes room for a pool. Returns whether that lost what the cache remembered.
    pub fn fit(&mut self, device: &wgpu::Device, size: PoolSize, cache: &mut Cache) -> bool {
        let pages = u64::from(size.slots);
        cache.fit_pages(device, size.slots, size.slots);
        self.allocation.resize(device, size_of::<AllocationHeader>() as u64 + 4 * pages);
        self.slots.resize(device, SLOT_BYTES * pages);
        std::mem::replace(&mut self.size, size) != size
    }

    /// Starts a frame with no page in the table.
    pub fn clear(&self, recorder: &mut Recorder, layout: &PageLayout, cache: &mut Cache) {
        cache.table.resize(recorder.device, layout.per_page_bytes());
        recorder.clear(&cache.table);
        cache.clear(recorder);
    }

    pub fn record(
        &self,
        recorder: &mut Recorder,
        frame: &Frame,
        casters: &Casters,
        layout: &PageLayout,
        cache: &Cache,
    ) {
        let (Frame { uniform, levels, .. }, PageLayout { votes, histogram, .. }) = (frame, layout);
        let Cache { stale_rects, table, stale, stale_levels, redraws, .. } = cache;
        let Self { slots, allocation, .. } = self;
        let mut pass = recorder.pass(Stage::Cache);
        pass.run(&KEEP, [1; 3], &[uniform, levels, votes, histogram, slots, table, allocation]);
        pass.run(
            &ASSIGN,
            layout.each_page(),
            &[levels, votes, slots, table, allocation, stale, uniform],
        );
        cache.invalidate(&mut pass, frame, casters);
        pass.run(
            &COLLECT,
            [1; 3],
            &[uniform, slots, table, stale_rects, stale, stale_levels, &redraws.buffer, allocation],
        );
    }

    pub fn bytes(&self) -> u64 {
        Buffer::total([&self.slots, &self.allocation])
    }
}
