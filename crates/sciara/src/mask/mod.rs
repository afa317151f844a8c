//! Mask: visibility for each pixel of the depth buffer, worked out once and in compute.
//!
//! It is an accelerator behind `sciara_visibility`, which falls back on the pages for any other
//! point. It also sees where surfaces join, and closes the leak of a texel's width there.

use crate::Stage;
use crate::cache::{Cache, SLOTS_WGSL};
use crate::draw::Draw;
use crate::filter::{PAGES_WGSL, SEARCH_WGSL, SOFT_WGSL};
use crate::gpu::{Kernel, Recorder, texture};
use crate::inputs::Inputs;
use crate::layout::{DEPTH_WGSL, FRAME_WGSL, Layout, PLAIN_DEPTH_WGSL, RECTS_WGSL};

pub const WORD_WGSL: &str = include_str!("word.wgsl");

pub const MASK: Kernel = Kernel {
    label: "sciara mask",
    sources: &[
        "const SCIARA_GROUP = 0u; const SCIARA_BINDING = 0u;",
        PLAIN_DEPTH_WGSL,
        DEPTH_WGSL,
        FRAME_WGSL,
        RECTS_WGSL,
        SLOTS_WGSL,
        PAGES_WGSL,
        SEARCH_WGSL,
        SOFT_WGSL,
        WORD_WGSL,
        include_str!("surface.wgsl"),
        include_str!("join.wgsl"),
        include_str!("mask.wgsl"),
    ],
};

/// Pixels across one workgroup.
pub const MASK_BLOCK: u32 = 16;

pub struct Mask {
    /// A layer for each sun. Without a usable depth buffer it is one pixel that holds nothing.
    pub view: wgpu::TextureView,
}

impl Mask {
    pub fn new(device: &wgpu::Device) -> Self {
        Self::sized(device, [1; 3])
    }

    fn sized(device: &wgpu::Device, size: [u32; 3]) -> Self {
        let texture = texture(
            device,
            "sciara mask",
            size,
            wgpu::TextureFormat::R32Uint,
            wgpu::TextureUsages::STORAGE_BINDING,
        );
        let dimension = Some(wgpu::TextureViewDimension::D2Array);
        Self {
            view: texture
                .create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() }),
        }
    }

    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        inputs: &Inputs,
        layout: &Layout,
        cache: &Cache,
        draw: &Draw,
    ) {
        let ([width, height], suns) = (inputs.camera.size, inputs.suns.len() as u32);
        // A multisampled depth buffer does not say where in a pixel its samples are.
        let depth = inputs.depth.filter(|depth| depth.texture().sample_count() == 1);
        let depth = depth.filter(|_| width.min(height) > 1 && suns > 0);
        let size = if depth.is_some() { [width, height, suns] } else { [1; 3] };
        if size != self.size() {
            *self = Self::sized(recorder.device, size);
        }
        let mut pass = recorder.pass(Stage::Mask);
        if let Some(depth) = depth {
            let groups = [width.div_ceil(MASK_BLOCK), height.div_ceil(MASK_BLOCK), suns];
            pass.run(
                &MASK,
                groups,
                &[
                    &layout.frame,
                    &layout.levels,
                    &cache.table,
                    &draw.pool,
                    depth,
                    &self.view,
                    &cache.stale_levels,
                ],
            );
        }
    }

    pub fn bytes(&self) -> u64 {
        4 * self.size().map(u64::from).iter().product::<u64>()
    }

    fn size(&self) -> [u32; 3] {
        let texture = self.view.texture();
        [texture.width(), texture.height(), texture.depth_or_array_layers()]
    }
}
