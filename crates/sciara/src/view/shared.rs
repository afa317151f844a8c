//! The stages that every layout shares.

use crate::cache::Cache;
use crate::casters::Casters;
use crate::cull::Cull;
use crate::draw::Draw;
use crate::gpu::Recorder;
use crate::layout::frame::Frame;

pub struct Shared {
    pub frame: Frame,
    pub cache: Cache,
    pub cull: Cull,
    pub draw: Draw,
}

impl Shared {
    pub fn new(device: &wgpu::Device, frame: Frame) -> Self {
        Self { frame, cache: Cache::new(device), cull: Cull::new(device), draw: Draw::new(device) }
    }

    /// Makes room for the casters under this many lights. Returns whether that lost what the cache remembered.
    pub fn fit_casters(&mut self, device: &wgpu::Device, casters: &Casters, lights: u32) -> bool {
        self.cull.fit(device, &self.frame, casters, lights.into());
        self.cache.fit_casters(device, casters)
    }

    /// Empties the lists. The counts of work start again in a frame's `first` turn.
    pub fn start_turn(&self, recorder: &mut Recorder, first: bool) {
        self.cache.redraws.clear(recorder, first);
        self.cull.clear(recorder, first);
        self.draw.pieces.clear(recorder, first);
    }

    /// Draws into the pool what the cache has found stale.
    pub fn redraw(&self, recorder: &mut Recorder, casters: &Casters) {
        let Self { frame, cache, cull, draw } = self;
        cull.record(recorder, frame, casters, cache);
        draw.record(recorder, frame, casters, cache, cull);
    }

    pub fn bytes(&self) -> u64 {
        self.frame.bytes() + self.cache.bytes() + self.cull.bytes() + self.draw.bytes()
    }
}
