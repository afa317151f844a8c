//! Filter: turns heights into visibility, and keeps the summaries that let it skip most of the work.

use crate::Stage;
use crate::cache::{Cache, QUARTER_WGSL};
use crate::draw::Draw;
use crate::gpu::{Kernel, QUEUE_WGSL, Recorder};
use crate::layout::{FRAME_WGSL, RECTS_WGSL};

/// The bindings that the filter reads. It needs `SCIARA_GROUP` and `SCIARA_BINDING`.
pub const PAGES_WGSL: &str = include_str!("pages.wgsl");
pub const SEARCH_WGSL: &str = include_str!("search.wgsl");
pub const SOFT_WGSL: &str = include_str!("soft.wgsl");

pub const BOUNDS: Kernel = Kernel {
    label: "sciara bounds",
    sources: &[FRAME_WGSL, RECTS_WGSL, QUEUE_WGSL[0], QUARTER_WGSL, include_str!("bounds.wgsl")],
};
pub const DILATE: Kernel = Kernel {
    label: "sciara dilate",
    sources: &[FRAME_WGSL, RECTS_WGSL, QUEUE_WGSL[0], QUARTER_WGSL, include_str!("dilate.wgsl")],
};

/// Summarises the tiles that were redrawn.
pub fn record(recorder: &mut Recorder, cache: &Cache, draw: &Draw) {
    let redraws = &cache.redraws.buffer;
    let mut pass = recorder.pass(Stage::Filter);
    pass.run_indirect(&BOUNDS, redraws, &[redraws, &draw.pool]);
    pass.run_indirect(&DILATE, redraws, &[redraws, &cache.table, &draw.pool]);
}
