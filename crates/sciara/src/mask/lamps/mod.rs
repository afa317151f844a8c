//! The mask for lamps. `words.wgsl` has its layout.

use super::{JOIN_WGSL, PIXEL_WGSL, SURFACE_WGSL, WORD_WGSL, maskable_depth};
use crate::Stage;
use crate::filter::soft::{SEARCH_WGSL, SOFT_WGSL, atlas::ATLAS_WGSL};
use crate::filter::{PLANE_WGSL, SEEN_WGSL};
use crate::gpu::{Binding, Buffer, Kernel, Layers, Recorder};
use crate::inputs::Inputs;
use crate::layout::lamps::LAMPS_WGSL;
use crate::layout::{DEPTH_WGSL, PLAIN_DEPTH_WGSL, kernel};

pub const WORDS_WGSL: &str = include_str!("words.wgsl");

macro_rules! lamp_kernel {
    ($label:literal, $($source:expr),+ $(,)?) => {
        kernel!(
            $label,
            include_str!("bindings.wgsl"),
            PLAIN_DEPTH_WGSL,
            DEPTH_WGSL,
            LAMPS_WGSL,
            SEEN_WGSL,
            WORD_WGSL,
            PIXEL_WGSL,
            include_str!("blocks.wgsl"),
            $($source),+
        )
    };
}

pub const NEAR: Kernel = lamp_kernel!("sciara near lamps", include_str!("near.wgsl"));
pub const MASK: Kernel = lamp_kernel!(
    "sciara lamp mask",
    PLANE_WGSL,
    SEARCH_WGSL,
    ATLAS_WGSL,
    SOFT_WGSL,
    SURFACE_WGSL,
    JOIN_WGSL,
    WORDS_WGSL,
    include_str!("mask.wgsl"),
);

/// Pixels across a block, which shares the lamps that are near, and a tile, which shares a list.
pub const NEAR_BLOCK: u32 = 32;
pub const LIST_TILE: u32 = 8;

pub struct LampMask {
    near: Buffer,
    /// With no usable depth buffer, or no lamp, it is one texel.
    pub texture: Layers,
}

impl LampMask {
    pub fn new(device: &wgpu::Device) -> Self {
        Self { near: Buffer::empty(device, "sciara near lamps"), texture: texture(device, [1; 3]) }
    }

    /// `frame` is the view's, and the atlas's bindings are those that a host gets.
    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        inputs: &Inputs,
        frame: &Buffer,
        (atlas, lamp_count): (&[&dyn Binding], u32),
    ) {
        let (device, pixels) = (recorder.device, inputs.camera.size);
        let [[columns, rows], [across, down]] =
            [LIST_TILE, NEAR_BLOCK].map(|side| pixels.map(|pixels| pixels.div_ceil(side)));
        let size = [columns * LIST_TILE, pixels[1] + rows.div_ceil(2), 1];
        let fits = size.iter().all(|&texels| texels <= device.limits().max_texture_dimension_2d);
        let depth = maskable_depth(inputs).filter(|_| fits && lamp_count > 0);
        let size = if depth.is_some() { size } else { [1; 3] };
        if size != self.texture.size() {
            self.texture = texture(device, size);
        }
        let Some(depth) = depth else { return };
        self.near.resize(device, 4 * u64::from(across * down * lamp_count.div_ceil(32)));
        let mut pass = recorder.pass(Stage::Mask);
        pass.run(&NEAR, [across, down, 1], &[frame, atlas[0], depth, &self.near]);
        let bindings = [&[frame as &dyn Binding], atlas, &[depth, &self.near, &self.texture.view]];
        pass.run(&MASK, [columns, rows, 1], &bindings.concat());
    }

    pub fn bytes(&self) -> u64 {
        self.near.size() + self.texture.bytes()
    }
}

fn texture(device: &wgpu::Device, size: [u32; 3]) -> Layers {
    let (format, usage) = (wgpu::TextureFormat::Rgba16Uint, wgpu::TextureUsages::STORAGE_BINDING);
    Layers::new(device, "sciara lamp mask", size, 1, format, usage)
}
