//! What each classic map's texture holds, as it scrolls and wraps round.

use super::turns::Turns;
use super::{CHANGED_WGSL, Cache, LAYERS_WGSL};
use crate::Stage;
use crate::casters::Casters;
use crate::gpu::{Buffer, Kernel, Recorder};
use crate::layout::frame::{Frame, LEVELS_PER_SUN};
use crate::layout::kernel;
use crate::layout::maps::{MAPS_WGSL, Shape};

pub const SCROLL: Kernel =
    kernel!("sciara scroll", MAPS_WGSL, LAYERS_WGSL, CHANGED_WGSL, include_str!("scroll.wgsl"));

pub const HELD_BYTES: u64 = 24;

pub struct Ring {
    /// The pages that all the maps can lie on.
    pages: u32,
    held: Buffer,
    pub turns: Turns,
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
        let turns = Turns::new(device, [pages, maps * shape.pages().pow(2)], most_pages, cache);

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
            held: Buffer::new(device, "sciara held", HELD_BYTES * u64::from(pages)),
            turns,
        }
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
        let (Turns { owed, redrawn, .. }, Cache { stale, stale_rects, .. }) = (&self.turns, cache);
        let mut pass = recorder.pass(Stage::Cache);
        cache.invalidate(&mut pass, frame, casters);
        pass.run(
            &SCROLL,
            [self.pages.div_ceil(64), 1, 1],
            &[&frame.levels, maps, stale, stale_rects, &self.held, owed, redrawn],
        );
    }

    pub fn bytes(&self) -> u64 {
        self.held.size() + self.turns.bytes()
    }
}
