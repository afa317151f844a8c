//! Sample distribution shadow maps (Lauritzen et al. 2011): cascades fitted to the depth buffer, on
//! the GPU and in the same frame.
//!
//! The CPU plans plain cascades, which stay if there is nothing to fit. One more map covers the
//! whole view, for glass and fog, which are in no depth buffer.

use super::placement::Placement;
use super::{Bearings, Cascades, MAPS_WGSL, MAX_MAPS, Maps, Sight};
use crate::gpu::{Buffer, Kernel, Recorder};
use crate::layout::frame::Frame;
use crate::layout::outlook::Outlook;
use crate::layout::{DepthKernels, depth_kernels, kernel};
use crate::settings::settings;
use crate::{Camera, Error, Stage};

const SEEN_WGSL: &str = include_str!("seen.wgsl");
const BLOCK_WGSL: &str = include_str!("block.wgsl");

pub const RANGE: DepthKernels =
    depth_kernels!("sciara range", MAPS_WGSL, SEEN_WGSL, BLOCK_WGSL, include_str!("range.wgsl"));
pub const BOXES: DepthKernels =
    depth_kernels!("sciara boxes", MAPS_WGSL, SEEN_WGSL, BLOCK_WGSL, include_str!("boxes.wgsl"));
pub const FIT: Kernel = kernel!("sciara fit", MAPS_WGSL, SEEN_WGSL, include_str!("fit.wgsl"));

/// Pixels across one thread.
pub const SEEN_BLOCK: u32 = 8;
pub const SEEN_BYTES: u64 = 8 + 24 * MAX_MAPS as u64;
pub const FIT_BYTES: u64 = 32;

settings! {
    /// Cascades fitted to the depth buffer. One more map covers the whole view, for glass and fog.
    #[derive(Copy)]
    pub struct Sdsm {
        /// How many are fitted, from 1 to 8.
        count: u32 = 4,
        /// Texels along each side of each map.
        resolution: u32 = 2048,
        /// The depth in the view at which shadows end, in world units. Left out, it is as for cascades.
        #[cfg_attr(feature = "schema", schemars(example = 150.0))]
        reach: Option<f64> = None,
        /// From 0, for slices of even depth, to 1, for logarithmic ones.
        split_weight: f64 = 0.8,
        /// The share of a slice over which it gives way to the next, from 0 to 0.5.
        blend_share: f64 = 0.1,
    }
}

impl Sdsm {
    fn unfitted(&self) -> Cascades {
        let Self { count, resolution, reach, split_weight, blend_share } = *self;
        Cascades { count, resolution, reach, split_weight, blend_share, ..Cascades::default() }
    }
}

impl Maps for Sdsm {
    fn check(&self) -> Result<(), Error> {
        self.unfitted().check()
    }

    fn size(&self) -> [u32; 2] {
        [self.resolution, self.count + 1]
    }

    fn place(&self, index: u32, sight: &Sight) -> Placement {
        let slices = if index < self.count { [index; 2] } else { [0, self.count - 1] };
        self.unfitted().place_over(slices, sight)
    }
}

/// Refits a view's maps.
pub struct Fitter {
    rules: Buffer,
    seen: Buffer,
    fits: Buffer,
}

impl Fitter {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            rules: Buffer::new(device, "sciara rules", 16),
            seen: Buffer::new(device, "sciara seen", SEEN_BYTES),
            fits: Buffer::new(device, "sciara fits", FIT_BYTES * MAX_MAPS as u64),
        }
    }

    pub fn plan(&self, queue: &wgpu::Queue, sdsm: &Sdsm, outlook: &Outlook, bearings: Bearings) {
        let slices = sdsm.unfitted().slices(outlook, bearings);
        let rules = [slices.far, slices.weight, sdsm.blend_share, sdsm.count.into()];
        queue.write_buffer(&self.rules, 0, bytemuck::bytes_of(&rules.map(|rule| rule as f32)));
    }

    pub fn record(
        &self,
        recorder: &mut Recorder,
        (camera, depth, suns): (&Camera, &wgpu::TextureView, u32),
        Frame { uniform, levels, .. }: &Frame,
        maps: &Buffer,
    ) {
        let Self { rules, seen, fits } = self;
        recorder.clear(seen);
        let [x, y] = camera.size.map(|pixels| pixels.div_ceil(8 * SEEN_BLOCK));
        let mut pass = recorder.pass(Stage::Layout);
        pass.run(RANGE.reading(depth), [x, y, 1], &[uniform, rules, seen, depth]);
        pass.run(BOXES.reading(depth), [x, y, suns], &[uniform, rules, seen, depth, maps]);
        pass.run(&FIT, [suns, 1, 1], &[uniform, rules, seen, maps, levels, fits]);
    }

    pub fn bytes(&self) -> u64 {
        Buffer::total([&self.rules, &self.seen, &self.fits])
    }
}
