//! Keeps the moments of a view's maps, or of the lamps' atlas, up to date with their heights.

use super::Moments;
use crate::Stage;
use crate::gpu::{Binding, Buffer, Kernel, Layers, QUEUE_WGSL, Recorder, WorkQueue};
use crate::layout::frame::Frame;
use crate::layout::kernel;
use crate::layout::maps::{MAPS_WGSL, Shape};

/// Texels across the square that a workgroup blurs.
pub const BLUR_BLOCK: u32 = 16;
const BLOCK_WGSL: &str = "const BLUR_BLOCK = 16i;";

pub const STIR: Kernel = kernel!(
    "sciara stir",
    MAPS_WGSL,
    QUEUE_WGSL[0],
    QUEUE_WGSL[1],
    BLOCK_WGSL,
    include_str!("stir.wgsl")
);
/// It needs [`Moments::prelude_for`].
pub const BLUR: Kernel =
    kernel!("sciara blur", MAPS_WGSL, QUEUE_WGSL[0], BLOCK_WGSL, include_str!("blur.wgsl"));

pub struct MomentMaps {
    pub texture: Layers,
    mips: Vec<wgpu::TextureView>,
    blocks: WorkQueue,
    prelude: String,
}

impl MomentMaps {
    /// `preludes` are that of every kernel of the view, and the WGSL of its kind of depth.
    pub fn new(
        device: &wgpu::Device,
        moments: &Moments,
        shape: &Shape,
        layers: u32,
        preludes: &[&str],
    ) -> Self {
        let side = shape.stored();
        let Moments { format, mip_levels, .. } = *moments;
        let (size, usage) = ([side, side, layers], wgpu::TextureUsages::STORAGE_BINDING);
        let texture = Layers::new(device, "sciara moments", size, mip_levels, format, usage);
        let mut blocks = WorkQueue::new(device, "sciara blocks");
        blocks.resize(device, u64::from((side / BLUR_BLOCK).pow(2) * layers));
        let mips = (0..mip_levels).map(|level| texture.mip(level)).collect();
        Self { texture, mips, blocks, prelude: moments.prelude_for(shape.samples_across, preludes) }
    }

    /// `redrawn` has the tiles of `heights` that changed.
    pub fn record(
        &self,
        recorder: &mut Recorder,
        frame: &Frame,
        maps: &Buffer,
        redrawn: &Buffer,
        heights: &Layers,
    ) {
        self.blocks.clear(recorder, true);
        let ([side, _, layers], blocks) = (self.texture.size(), &self.blocks.buffer);
        let groups = side / (8 * BLUR_BLOCK);
        let mut bindings: Vec<&dyn Binding> = vec![&frame.uniform, maps, blocks, &heights.view];
        bindings.extend(self.mips.iter().map(|mip| mip as &dyn Binding));
        let mut pass = recorder.pass(Stage::Filter);
        pass.run(&STIR, [groups, groups, layers], &[maps, redrawn, blocks, &frame.uniform]);
        pass.prelude = &self.prelude;
        pass.run_indirect(&BLUR, blocks, &bindings);
    }

    pub fn bytes(&self) -> u64 {
        self.texture.bytes() + self.blocks.buffer.size()
    }
}
