//! The mask for lamps. `words.wgsl` has its layout.

use std::sync::Arc;

use super::{JOIN_WGSL, PIXEL_WGSL, SURFACE_WGSL, VERDICT_WGSL, WORD_WGSL, maskable_depth};
use crate::Stage;
use crate::filter::soft::{SEARCH_WGSL, SOFT_WGSL, atlas::ATLAS_WGSL};
use crate::filter::{PLANE_WGSL, SEEN_WGSL};
use crate::gpu::{Binding, Buffer, Layers, Recorder};
use crate::inputs::Inputs;
use crate::layout::frame::Frame;
use crate::layout::lamps::{EMITTER_WGSL, LAMPS_WGSL};
use crate::layout::{self, DepthKernels, depth_kernels};
use crate::technique::Technique;

pub const WORDS_WGSL: &str = include_str!("words.wgsl");
pub const BINDINGS_WGSL: &str = include_str!("bindings.wgsl");
pub const BLOCKS_WGSL: &str = include_str!("blocks.wgsl");

macro_rules! lamp_kernel {
    ($label:literal, $($source:expr),+ $(,)?) => {
        depth_kernels!(
            $label,
            BINDINGS_WGSL,
            LAMPS_WGSL,
            layout::EMITTER_WGSL,
            EMITTER_WGSL,
            WORD_WGSL,
            PIXEL_WGSL,
            BLOCKS_WGSL,
            $($source),+
        )
    };
}

pub const NEAR: DepthKernels = lamp_kernel!("sciara near lamps", include_str!("near.wgsl"));
pub const MASK: DepthKernels = lamp_kernel!(
    "sciara lamp mask",
    SEEN_WGSL,
    PLANE_WGSL,
    SEARCH_WGSL,
    ATLAS_WGSL,
    SOFT_WGSL,
    SURFACE_WGSL,
    JOIN_WGSL,
    VERDICT_WGSL,
    WORDS_WGSL,
    include_str!("../../gpu/hash.wgsl"),
    include_str!("mask.wgsl"),
);

/// Pixels across a block, which shares the lamps that are near, and a tile, which shares a list.
pub const NEAR_BLOCK: u32 = 32;
pub const LIST_TILE: u32 = 8;

/// The lamps that may reach each block of pixels.
pub struct NearLamps(pub Buffer);

impl NearLamps {
    pub fn new(device: &wgpu::Device) -> Self {
        Self(Buffer::empty(device, "sciara near lamps"))
    }

    /// `frame` is the view's. Returns `None` if there is no lamp, or no usable depth buffer.
    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        inputs: &Inputs,
        frame: &Buffer,
        (lamps, count): (&Buffer, u32),
    ) -> Option<&Buffer> {
        let depth = maskable_depth(inputs).filter(|_| count > 0)?;
        let [across, down] = inputs.camera.size.map(|pixels| pixels.div_ceil(NEAR_BLOCK));
        self.0.resize(recorder.device, 4 * u64::from(across * down * count.div_ceil(32)));
        recorder.pass(Stage::Mask).run(
            NEAR.reading(depth),
            [across, down, 1],
            &[frame, lamps, depth, &self.0],
        );
        Some(&self.0)
    }
}

pub struct LampMask {
    /// With no lamps near, it is one texel.
    pub texture: Layers,
    /// `Kept` in `mask.wgsl`.
    kept: Buffer,
    version: u32,
    /// What that is a version of: the technique, the frame, and the atlas's count of draws.
    made: Option<(Arc<Technique>, [u32; 2], u64)>,
}

impl LampMask {
    pub fn new(device: &wgpu::Device) -> Self {
        let kept = Buffer::empty(device, "sciara lamp mask hashes");
        Self { texture: texture(device, [1; 3]), kept, version: 0, made: None }
    }

    /// `frame` is the view's. The atlas's bindings are those that a host gets, and `draws` counts
    /// its changes.
    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        inputs: &Inputs,
        frame: &Frame,
        (atlas, draws): (&[&dyn Binding], u64),
        near: Option<&Buffer>,
    ) {
        let (device, pixels) = (recorder.device, inputs.camera.size);
        let [columns, rows] = pixels.map(|pixels| pixels.div_ceil(LIST_TILE));
        let size = [columns * LIST_TILE, pixels[1] + rows.div_ceil(2), 1];
        let fits = size.iter().all(|&texels| texels <= device.limits().max_texture_dimension_2d);
        let sources = inputs.depth.zip(near).filter(|_| fits);
        let size = if sources.is_some() { size } else { [1; 3] };
        if size != self.texture.size() {
            (self.texture, self.made) = (texture(device, size), None);
        }
        let Some((depth, near)) = sources else { return };
        self.kept.resize(device, 4 * u64::from(1 + columns * rows));
        if !self.made.as_ref().is_some_and(|(technique, version, old)| {
            Arc::ptr_eq(technique, inputs.technique) && (*version, *old) == (frame.version(), draws)
        }) {
            self.made = Some((Arc::clone(inputs.technique), frame.version(), draws));
            self.version = self.version.wrapping_add(1);
            recorder.queue.write_buffer(&self.kept, 0, bytemuck::bytes_of(&self.version));
        }
        let own: [&dyn Binding; 4] = [depth, near, &self.texture.view, &self.kept];
        let bindings = [&[&frame.uniform as &dyn Binding], atlas, &own];
        recorder.pass(Stage::Mask).run(MASK.reading(depth), [columns, rows, 1], &bindings.concat());
    }

    pub fn bytes(&self) -> u64 {
        self.texture.bytes() + self.kept.size()
    }
}

fn texture(device: &wgpu::Device, size: [u32; 3]) -> Layers {
    let (format, usage) = (wgpu::TextureFormat::Rgba16Uint, wgpu::TextureUsages::STORAGE_BINDING);
    Layers::new(device, "sciara lamp mask", size, 1, format, usage)
}
