//! Draws a texture's stale pages through a pool that holds only a quarter of them.
//!
//! They are dealt into it in turns. With a steady camera the first turn takes them all.

use super::{Cache, LAYERS_WGSL, PUBLISH_WGSL};
use crate::Stage;
use crate::gpu::{Buffer, Kernel, QUEUE_WGSL, Recorder};
use crate::layout::frame::Frame;
use crate::layout::kernel;

pub const DEAL: Kernel = kernel!(
    "sciara deal",
    QUEUE_WGSL[0],
    QUEUE_WGSL[1],
    LAYERS_WGSL,
    PUBLISH_WGSL,
    include_str!("deal.wgsl"),
);

/// A frame has this many turns, unless the device cannot bind so large a pool.
pub const TURNS: u32 = 4;

pub struct Turns {
    pub count: u32,
    pub pool_pages: u32,
    /// For each page, its entry and the tiles that are still to be drawn.
    pub(super) owed: Buffer,
    /// For each page of the texture, the tiles that are redrawn in this frame.
    pub redrawn: Buffer,
}

impl Turns {
    /// For this many `pages`, which lie on the `stored` pages of the texture. `most_pages` is what
    /// the device can bind.
    pub fn new(
        device: &wgpu::Device,
        [pages, stored]: [u32; 2],
        most_pages: u32,
        cache: &mut Cache,
    ) -> Self {
        let pool_pages = pages.div_ceil(TURNS).min(most_pages);
        cache.fit_pages(device, pages, pool_pages);
        Self {
            count: pages.div_ceil(pool_pages),
            pool_pages,
            owed: Buffer::new(device, "sciara owed", 8 * u64::from(pages)),
            redrawn: Buffer::new(device, "sciara redrawn", 4 * u64::from(stored)),
        }
    }

    /// Gives the pool to as much of what is owed as it holds.
    pub fn deal(&self, recorder: &mut Recorder, frame: &Frame, cache: &Cache) {
        let Cache { stale, stale_levels, redraws, .. } = cache;
        recorder.pass(Stage::Cache).run(
            &DEAL,
            [1; 3],
            &[&frame.uniform, &self.owed, stale, stale_levels, &redraws.buffer],
        );
    }

    pub fn bytes(&self) -> u64 {
        Buffer::total([&self.owed, &self.redrawn])
    }
}
