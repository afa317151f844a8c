//! The soft filter's view of the lamps' atlas.

use super::{JOINED_WGSL, SUMMARY_WGSL};
use crate::Stage;
use crate::gpu::{Buffer, Kernel, Layers, Recorder};
use crate::layout::frame::{PAGE_TEXELS, TILE_TEXELS};
use crate::layout::kernel;
use crate::layout::maps::Shape;

const PYRAMID_WGSL: &str = include_str!("pyramid.wgsl");
pub const ATLAS_WGSL: &str = concat!(include_str!("pyramid.wgsl"), include_str!("spot.wgsl"));

pub const SQUARES: Kernel =
    kernel!("sciara squares", PYRAMID_WGSL, SUMMARY_WGSL, include_str!("squares.wgsl"));
pub const DILATE: Kernel =
    kernel!("sciara dilate squares", PYRAMID_WGSL, JOINED_WGSL, include_str!("dilate.wgsl"));

/// The summaries of the atlas.
pub struct Pyramid {
    squares: Layers,
    /// Each square's, joined with its neighbours'.
    pub joined: Layers,
}

impl Pyramid {
    /// For each texel of the atlas.
    pub const BYTES: f64 = 2.0 * 1.5 * 8.0 / TILE_TEXELS.pow(2) as f64;

    pub fn new(device: &wgpu::Device, atlas: &Shape) -> Self {
        let (format, usage) =
            (wgpu::TextureFormat::Rg32Float, wgpu::TextureUsages::STORAGE_BINDING);
        let tiles = atlas.pages() * PAGE_TEXELS / TILE_TEXELS;
        let size = [3 * tiles / 2, tiles, 1];
        let texture = || Layers::new(device, "sciara pyramid", size, 1, format, usage);
        Self { squares: texture(), joined: texture() }
    }

    /// `redrawn` has the tiles of `heights` that changed.
    pub fn record(&self, recorder: &mut Recorder, redrawn: &Buffer, heights: &Layers) {
        let pages = heights.size()[0] / PAGE_TEXELS;
        let (squares, mut pass) = (&self.squares.view, recorder.pass(Stage::Filter));
        pass.run(&SQUARES, [2 * pages, 2 * pages, 1], &[redrawn, &heights.view, squares]);
        pass.run(&DILATE, [pages, pages, 1], &[redrawn, squares, &self.joined.view]);
    }

    pub fn bytes(&self) -> u64 {
        self.squares.bytes() + self.joined.bytes()
    }
}
