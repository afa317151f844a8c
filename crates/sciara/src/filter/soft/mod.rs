//! The default filter, and the summaries of tiles that let it skip most of the work.

pub mod atlas;

use super::{Reads, Recipe};
use crate::Stage;
use crate::cache::{Cache, QUARTER_WGSL};
use crate::draw::Draw;
use crate::gpu::{Kernel, QUEUE_WGSL, Recorder};
use crate::layout::kernel;
use crate::layout::pages::WIDEST_PENUMBRA;

pub const SEARCH_WGSL: &str = include_str!("search.wgsl");
pub const SPOT_WGSL: &str = include_str!("spot.wgsl");
/// The filter, for a mask.
pub const SOFT_WGSL: &str = concat!(include_str!("quads.wgsl"), include_str!("soft.wgsl"));

const SUMMARY_WGSL: &str = include_str!("summary.wgsl");
const JOINED_WGSL: &str = include_str!("joined.wgsl");

pub const BOUNDS: Kernel = kernel!(
    "sciara bounds",
    QUEUE_WGSL[0],
    QUARTER_WGSL,
    SUMMARY_WGSL,
    include_str!("bounds.wgsl")
);
pub const DILATE: Kernel =
    kernel!("sciara dilate", QUEUE_WGSL[0], QUARTER_WGSL, JOINED_WGSL, include_str!("dilate.wgsl"));

pub(super) fn recipe() -> Recipe {
    Recipe {
        wgsl: concat!(include_str!("singles.wgsl"), include_str!("soft.wgsl")).into(),
        tuning: [0.0; 4],
        reach: WIDEST_PENUMBRA,
        least_reach: 2.5,
        reads: Reads::Summaries,
    }
}

/// Summarises the tiles that were redrawn.
pub fn summarise(recorder: &mut Recorder, cache: &Cache, draw: &Draw) {
    let redraws = &cache.redraws.buffer;
    let mut pass = recorder.pass(Stage::Filter);
    pass.run_indirect(&BOUNDS, redraws, &[redraws, &draw.pool]);
    pass.run_indirect(&DILATE, redraws, &[redraws, &cache.table, &draw.pool]);
}
