//! Which tiles of the lamps' atlas are stale. It is drawn in turns, as the classic maps are.

use super::turns::Turns;
use super::{Cache, LAYERS_WGSL};
use crate::Stage;
use crate::casters::Casters;
use crate::gpu::{Binding, Buffer, Kernel, Recorder};
use crate::layout::frame::Frame;
use crate::layout::kernel;
use crate::layout::lamps::{LAMPS_WGSL, MAX_LAMPS};

const LIST_WGSL: &str = include_str!("list.wgsl");
pub const TABLE_WGSL: &str = concat!(include_str!("list.wgsl"), include_str!("table.wgsl"));

pub const RELIGHT: Kernel =
    kernel!("sciara relight", LAMPS_WGSL, LAYERS_WGSL, LIST_WGSL, include_str!("relight.wgsl"));
pub const OWE: Kernel = kernel!("sciara owe", LAYERS_WGSL, include_str!("owe.wgsl"));
pub const ROLL: Kernel = kernel!("sciara roll", LAMPS_WGSL, LAYERS_WGSL, include_str!("roll.wgsl"));

pub const STALE_LAMPS_BYTES: u64 = 16 + 4 * MAX_LAMPS as u64;

pub struct AtlasCache {
    /// Pages across the atlas.
    side: u32,
    pub turns: Turns,
}

impl AtlasCache {
    /// `most_pages` is what the device can bind. The list of stale lamps takes the table's place.
    pub fn new(recorder: &Recorder, side: u32, most_pages: u32, cache: &mut Cache) -> Self {
        cache.table.resize(recorder.device, STALE_LAMPS_BYTES);
        recorder.queue.write_buffer(&cache.table, 0, bytemuck::bytes_of(&side));
        Self { side, turns: Turns::new(recorder.device, [side.pow(2); 2], most_pages, cache) }
    }

    /// Finds all that this frame must draw, for the lamps as they are `planned`.
    pub fn find(
        &self,
        recorder: &mut Recorder,
        frame: &Frame,
        casters: &Casters,
        planned: &Buffer,
        cache: &Cache,
    ) {
        cache.clear(recorder);
        let (Turns { owed, redrawn, .. }, Cache { table, stale, .. }) = (&self.turns, cache);
        let mut pass = recorder.pass(Stage::Cache);
        pass.run(&RELIGHT, [MAX_LAMPS as u32 / 64, 1, 1], &[planned, frame.views(), table, stale]);
        cache.invalidate(&mut pass, frame, casters);
        pass.run(&OWE, [self.side, self.side, 1], &[stale, owed, redrawn]);
    }

    /// Gives the pool to as much of that as it holds, and lists the lamps that it is of.
    pub fn deal(&self, recorder: &mut Recorder, frame: &Frame, cache: &Cache) {
        self.turns.deal(recorder, frame, cache);
        let bindings: [&dyn Binding; 4] =
            [&frame.uniform, frame.views(), &cache.stale, &cache.table];
        recorder.pass(Stage::Cache).run(&ROLL, [1; 3], &bindings);
    }
}
