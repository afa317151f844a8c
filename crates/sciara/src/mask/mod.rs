//! Mask: visibility for each pixel of the depth buffer, worked out once and in compute.
//!
//! It is an accelerator behind `sciara_visibility`, which falls back on the pages for any other
//! point. It also sees where surfaces join, and closes the leak of a texel's width there.

pub mod lamps;

use crate::Stage;
use crate::cache::{Cache, LAYERS_WGSL};
use crate::draw::Draw;
use crate::filter::soft::{SEARCH_WGSL, SOFT_WGSL, SPOT_WGSL};
use crate::filter::{FIRST_BINDINGS_WGSL, PAGES_WGSL, PLANE_WGSL};
use crate::gpu::{Layers, Recorder};
use crate::inputs::Inputs;
use crate::layout::frame::Frame;
use crate::layout::{DepthKernels, depth_kernels};

pub const WORD_WGSL: &str = include_str!("word.wgsl");
const JOIN_WGSL: &str = include_str!("join.wgsl");
pub const PIXEL_WGSL: &str = include_str!("pixel.wgsl");
pub const SURFACE_WGSL: &str = include_str!("surface.wgsl");
pub const VERDICT_WGSL: &str = include_str!("verdict.wgsl");

pub const MASK: DepthKernels = depth_kernels!(
    "sciara mask",
    FIRST_BINDINGS_WGSL,
    LAYERS_WGSL,
    PAGES_WGSL,
    PLANE_WGSL,
    SEARCH_WGSL,
    SPOT_WGSL,
    SOFT_WGSL,
    WORD_WGSL,
    PIXEL_WGSL,
    SURFACE_WGSL,
    JOIN_WGSL,
    VERDICT_WGSL,
    include_str!("mask.wgsl"),
);

/// Pixels across one workgroup.
pub const MASK_BLOCK: u32 = 16;

pub struct Mask {
    /// A layer for each sun. Without a usable depth buffer it is one pixel that holds nothing.
    pub texture: Layers,
}

impl Mask {
    pub fn new(device: &wgpu::Device) -> Self {
        Self::sized(device, [1; 3])
    }

    fn sized(device: &wgpu::Device, size: [u32; 3]) -> Self {
        let (format, usage) = (wgpu::TextureFormat::R32Uint, wgpu::TextureUsages::STORAGE_BINDING);
        Self { texture: Layers::new(device, "sciara mask", size, 1, format, usage) }
    }

    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        inputs: &Inputs,
        frame: &Frame,
        cache: &Cache,
        draw: &Draw,
    ) {
        let ([width, height], suns) = (inputs.camera.size, inputs.suns.len() as u32);
        let depth = maskable_depth(inputs).filter(|_| suns > 0);
        let size = if depth.is_some() { [width, height, suns] } else { [1; 3] };
        if size != self.texture.size() {
            *self = Self::sized(recorder.device, size);
        }
        if let Some(depth) = depth {
            let (Frame { uniform, levels, .. }, Cache { table, stale_levels, .. }) = (frame, cache);
            recorder.pass(Stage::Mask).run(
                MASK.reading(depth),
                [width.div_ceil(MASK_BLOCK), height.div_ceil(MASK_BLOCK), suns],
                &[uniform, levels, table, &draw.pool, depth, &self.texture.view, stale_levels],
            );
        }
    }
}

/// One with four samples serves the soft filter. A refinement would leave out the pixels where triangles meet.
pub fn maskable_depth<'a>(inputs: &Inputs<'a>) -> Option<&'a wgpu::TextureView> {
    let has_neighbours = inputs.camera.size.iter().all(|&pixels| pixels > 1);
    let is_readable =
        |samples| samples == 1 || (samples == 4 && !inputs.technique.refinement.is_any());
    inputs.depth.filter(|depth| has_neighbours && is_readable(depth.texture().sample_count()))
}
