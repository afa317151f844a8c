//! Cache: which tiles of which pages are stale, and which slot of the pool each is drawn into.
//!
//! Virtual pages live in the pool. Classic maps and the lamps' atlas live in textures, and their
//! stale pages pass through the pool on their way there. The later stages cannot tell them apart.

pub mod atlas;
pub mod pool;
pub mod ring;
pub mod turns;

use crate::casters::{self, Casters};
use crate::gpu::{Binding, Buffer, MIRROR_CHUNK, Pass, Recorder, WorkQueue};
use crate::layout::frame::{Frame, MAX_LEVELS};
use crate::layout::{LightKernels, light_kernels};

pub const LAYERS_WGSL: &str = include_str!("layers.wgsl");
pub const STALE_WGSL: &str = include_str!("stale.wgsl");
pub const QUARTER_WGSL: &str = include_str!("quarter.wgsl");
const CHANGED_WGSL: &str = include_str!("changed.wgsl");
const PUBLISH_WGSL: &str = include_str!("publish.wgsl");

pub const TABLE_WGSL: &str = include_str!("table.wgsl");

pub const INVALIDATE: LightKernels = light_kernels!(
    "sciara invalidate",
    [TABLE_WGSL],
    [atlas::TABLE_WGSL],
    casters::WGSL,
    LAYERS_WGSL,
    include_str!("invalidate.wgsl")
);

pub const LAYERS: u64 = 2;
pub const STALE_PAGE_BYTES: u64 = 8;
pub const DRAWN_BYTES: u64 = 32;
pub const STALE_LEVELS_BYTES: u64 = 32 + 16 * LAYERS * (1 + MAX_LEVELS as u64);

pub struct Cache {
    drawn: Buffer,
    stale_rects: Buffer,
    /// For each page, its number from 1, or 0 if it is not kept. For lamps, a `StaleLamps`.
    pub table: Buffer,
    /// For each layer of each number, what to redraw and where.
    pub stale: Buffer,
    pub stale_levels: Buffer,
    pub redraws: WorkQueue,
}

impl Cache {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            drawn: Buffer::empty(device, "sciara drawn"),
            stale_rects: Buffer::new(device, "sciara stale rects", 16 * LAYERS * MAX_LEVELS as u64),
            table: Buffer::empty(device, "sciara table"),
            stale: Buffer::empty(device, "sciara stale"),
            stale_levels: Buffer::new(device, "sciara stale levels", STALE_LEVELS_BYTES),
            redraws: WorkQueue::new(device, "sciara redraws"),
        }
    }

    /// Makes room for the casters. Returns whether that lost what the cache remembered.
    pub fn fit_casters(&mut self, device: &wgpu::Device, casters: &Casters) -> bool {
        let needed = DRAWN_BYTES * u64::from(casters.record_count());
        // With room for the chunk that the first mover opens.
        let spare = DRAWN_BYTES * 2 * MIRROR_CHUNK as u64;
        needed > self.drawn.size() && self.drawn.reserve(device, needed + spare)
    }

    /// The bytes that follow the number of casters.
    pub fn caster_bytes(&self) -> u64 {
        self.drawn.size()
    }

    /// Makes room for the pages that are `kept`, of which `drawn` can be redrawn at once.
    fn fit_pages(&mut self, device: &wgpu::Device, kept: u32, drawn: u32) {
        self.stale.resize(device, LAYERS * STALE_PAGE_BYTES * (u64::from(kept) + 1));
        self.redraws.reserve(device, 4 * u64::from(drawn));
    }

    /// Starts a frame with nothing stale.
    fn clear(&self, recorder: &mut Recorder) {
        recorder.clear(&self.stale);
        recorder.clear(&self.stale_rects);
    }

    /// Marks what changed casters touch, among the pages of the table.
    fn invalidate(&self, pass: &mut Pass, frame: &Frame, casters: &Casters) {
        let Self { table, drawn, stale, stale_rects, .. } = self;
        let (records, geometry) = (casters.records(), casters.geometry());
        pass.run(
            INVALIDATE.of(frame),
            [casters.record_count().div_ceil(64), 1, 1],
            &[&frame.uniform, frame.views(), stale_rects, records, geometry, table, stale, drawn],
        );
    }

    /// The bindings of `stale.wgsl`, followed by a kernel's `own`.
    pub fn stale_bindings<'a>(
        &'a self,
        frame: &'a Frame,
        casters: &'a Casters,
        own: &[&'a dyn Binding],
    ) -> Vec<&'a dyn Binding> {
        let Self { stale_levels, table, stale, .. } = self;
        let (records, geometry) = (casters.records(), casters.geometry());
        let shared: [&dyn Binding; 7] =
            [&frame.uniform, frame.views(), stale_levels, records, geometry, table, stale];
        [&shared, own].concat()
    }

    pub fn bytes(&self) -> u64 {
        let Self { drawn, stale_rects, table, stale, stale_levels, redraws } = self;
        Buffer::total([drawn, stale_rects, table, stale, stale_levels, &redraws.buffer])
    }
}
