//! What each classic map's texture holds, as it scrolls and wraps round.
//!
//! The pool holds only a quarter of the maps' pages, so stale ones are dealt into it in turns. With
//! a steady camera the first turn takes them all.

use super::{CHANGED_WGSL, Cache, LAYERS_WGSL, PUBLISH_WGSL};
use crate::Stage;
use crate::casters::Casters;
use crate::gpu::{Buffer, Kernel, QUEUE_WGSL, Recorder};
use crate::layout::frame::{Frame, LEVELS_PER_SUN};
use crate::layout::kernel;
use crate::layout::maps::{MAPS_WGSL, Shape};

pub const SCROLL: Kernel =
    kernel!("sciara scroll", MAPS_WGSL, LAYERS_WGSL, CHANGED_WGSL, include_str!("scroll.wgsl"));
pub const DEAL: Kernel = kernel!(
    "sciara deal",
    QUEUE_WGSL[0],
    QUEUE_WGSL[1],
    LAYERS_WGSL,
    PUBLISH_WGSL,
    include_str!("deal.wgsl"),
);

pub const HELD_BYTES: u64 = 24;
/// A frame has this many turns, unless the device cannot bind so large a pool.
const TURNS: u32 = 4;

pub struct Ring {
    /// The pages that all the maps can lie on.
    pages: u32,
    pub pool_pages: u32,
    held: Buffer,
    owed: Buffer,
    /// For each page of the texture, the tiles that are redrawn in this frame.
    pub redrawn: Buffer,
}

impl Ring {
    /// Also fills the table, which never changes. `most_pages` is what the device can bind.
    pub fn new(
        recorder: &Recorder,
        shape: &Shape,
        suns: u32,
        most_pages: u32,
        cache: &mut Cache,
    ) -> Self {
        let (device, side, window) = (recorder.device, shape.pages() + 1, shape.window_pages());
        let (maps, level_count) =
            (suns * shape.count, (suns - 1) * LEVELS_PER_SUN as u32 + shape.count);
        let pages = maps * side.pow(2);
        let pool_pages = pages.div_ceil(TURNS).min(most_pages);
        cache.fit_pages(device, pages, pool_pages);

        let mut table = vec![0; (level_count * window.pow(2)) as usize];
        for index in 0..pages {
            let (map, y, x) = (index / side.pow(2), index / side % side, index % side);
            let level = map / shape.count * LEVELS_PER_SUN as u32 + map % shape.count;
            table[((level * window + y) * window + x) as usize] = index + 1;
        }
        cache.table.resize(device, size_of_val(&table[..]) as u64);
        recorder.queue.write_buffer(&cache.table, 0, bytemuck::cast_slice(&table));
        Self {
            pages,
            pool_pages,
            held: Buffer::new(device, "sciara held", HELD_BYTES * u64::from(pages)),
            owed: Buffer::new(device, "sciara owed", 8 * u64::from(pages)),
            redrawn: Buffer::new(
                device,
                "sciara redrawn",
                4 * u64::from(maps * shape.pages().pow(2)),
            ),
        }
    }

    pub fn turns(&self) -> u32 {
        self.pages.div_ceil(self.pool_pages)
    }

    /// Finds all that this frame must draw.
    pub fn scroll(
        &self,
        recorder: &mut Recorder,
        frame: &Frame,
        casters: &Casters,
        maps: &Buffer,
        cache: &Cache,
    ) {
        cache.clear(recorder);
        let (Self { held, owed, redrawn, .. }, Cache { stale, stale_rects, .. }) = (self, cache);
        let mut pass = recorder.pass(Stage::Cache);
        cache.invalidate(&mut pass, frame, casters);
        pass.run(
            &SCROLL,
            [self.pages.div_ceil(64), 1, 1],
            &[&frame.levels, maps, stale, stale_rects, held, owed, redrawn],
        );
    }

    /// Gives the pool to as much of that as it holds.
    pub fn deal(&self, recorder: &mut Recorder, frame: &Frame, cache: &Cache) {
        let Cache { stale, stale_levels, redraws, .. } = cache;
        recorder.pass(Stage::Cache).run(
            &DEAL,
            [1; 3],
            &[&frame.uniform, &self.owed, stale, stale_levels, &redraws.buffer],
        );
    }

    pub fn bytes(&self) -> u64 {
        Buffer::total([&self.held, &self.owed, &self.redrawn])
    }
}
