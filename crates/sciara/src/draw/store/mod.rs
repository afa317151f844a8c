//! Moves a turn's tiles from the pool into the texture of the classic maps, or the lamps' atlas.

use crate::Stage;
use crate::cache::{Cache, LAYERS_WGSL, QUARTER_WGSL};
use crate::gpu::{Binding, Buffer, Kernel, Layers, QUEUE_WGSL, Recorder};
use crate::layout::frame::{Frame, PAGE_TEXELS};
use crate::layout::kernel;
use crate::layout::maps::{MAPS_WGSL, Shape};

macro_rules! store_kernel {
    ($label:literal, $file:literal) => {
        kernel!(
            $label,
            MAPS_WGSL,
            QUEUE_WGSL[0],
            LAYERS_WGSL,
            QUARTER_WGSL,
            include_str!("source.wgsl"),
            include_str!($file),
        )
    };
}

pub const COPY: Kernel = store_kernel!("sciara copy", "copy.wgsl");
pub const PAINT: Kernel = store_kernel!("sciara paint", "paint.wgsl");

/// The maps' heights, with a layer for each.
pub struct Store {
    pub heights: Layers,
    /// A view of each layer if it is a depth texture, which only a render pass can write.
    targets: Vec<wgpu::TextureView>,
}

impl Store {
    /// Hardware comparison needs it `as_depth`.
    pub fn new(device: &wgpu::Device, shape: &Shape, suns: u32, as_depth: bool) -> Self {
        use wgpu::{TextureFormat as Format, TextureUsages as Usages};
        let (format, usage) = match as_depth {
            true => (Format::Depth32Float, Usages::RENDER_ATTACHMENT),
            false => (Format::R32Float, Usages::STORAGE_BINDING),
        };
        let (side, layers) = (shape.pages() * PAGE_TEXELS, suns * shape.count);
        let heights = Layers::new(device, "sciara heights", [side, side, layers], 1, format, usage);
        let targets = (0..layers).filter(|_| as_depth).map(|layer| heights.layer(layer)).collect();
        Self { heights, targets }
    }

    pub fn record(
        &self,
        recorder: &mut Recorder,
        frame: &Frame,
        maps: &Buffer,
        cache: &Cache,
        (pool, pool_pages): (&Buffer, u32),
    ) {
        let redraws = &cache.redraws.buffer;
        let bindings: [&dyn Binding; 6] =
            [&frame.levels, maps, redraws, &cache.stale, pool, &self.heights.view];
        if self.targets.is_empty() {
            recorder.pass(Stage::Draw).run_indirect(&COPY, redraws, &bindings);
        }
        for (layer, target) in (0..).zip(&self.targets) {
            let strips = [4 * layer..4 * layer + 4, 0..4 * pool_pages];
            recorder.paint(&PAINT, target, target.texture().format(), strips, &bindings[..5]);
        }
    }
}
