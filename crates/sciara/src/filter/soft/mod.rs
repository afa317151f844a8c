//! The default filter, and the summaries of tiles that let it skip most of the work.

use super::{Reads, Recipe};
use crate::Stage;
use crate::cache::{Cache, QUARTER_WGSL};
use crate::draw::Draw;
use crate::gpu::{Buffer, Kernel, Layers, QUEUE_WGSL, Recorder};
use crate::layout::kernel;
use crate::layout::maps::Shape;
use crate::layout::pages::WIDEST_PENUMBRA;

pub const SEARCH_WGSL: &str = include_str!("search.wgsl");
pub const SPOT_WGSL: &str = include_str!("spot.wgsl");
pub const SOFT_WGSL: &str = include_str!("soft.wgsl");

pub const BOUNDS: Kernel =
    kernel!("sciara bounds", QUEUE_WGSL[0], QUARTER_WGSL, include_str!("bounds.wgsl"));
pub const DILATE: Kernel =
    kernel!("sciara dilate", QUEUE_WGSL[0], QUARTER_WGSL, include_str!("dilate.wgsl"));

pub const PYRAMID: Kernel =
    Kernel { label: "sciara pyramid", sources: &[include_str!("pyramid.wgsl")] };

pub(super) fn recipe() -> Recipe {
    let wgsl = SOFT_WGSL.into();
    Recipe {
        wgsl,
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

/// The summaries of the lamps' atlas.
pub struct Pyramid {
    pub texture: Layers,
}

impl Pyramid {
    pub fn new(device: &wgpu::Device, atlas: &Shape) -> Self {
        let (format, usage) =
            (wgpu::TextureFormat::Rg32Float, wgpu::TextureUsages::STORAGE_BINDING);
        let size = [16 * atlas.pages(), 8 * atlas.pages(), 1];
        Self { texture: Layers::new(device, "sciara pyramid", size, 1, format, usage) }
    }

    /// `redrawn` has the tiles of `heights` that changed.
    pub fn record(&self, recorder: &mut Recorder, redrawn: &Buffer, heights: &Layers) {
        let pages = self.texture.size()[1] / 8;
        let (heights, own) = (&heights.view, &self.texture.view);
        recorder.pass(Stage::Filter).run(&PYRAMID, [pages, pages, 1], &[redrawn, heights, own]);
    }
}
