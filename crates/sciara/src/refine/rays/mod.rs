//! Shadow rays, through the store's trees or the device's own.

pub mod hardware;

use super::ENTRIES_WGSL;
use crate::Error;
use crate::error::{between, require};
use crate::filter::SPIRAL_WGSL;
use crate::gpu::Kernel;
use crate::layout::{DEPTH_WGSL, PLAIN_DEPTH_WGSL, kernel};
use crate::mask::{PIXEL_WGSL, WORD_WGSL};
use crate::settings::{choice, settings};

/// One ray's way through the store. It needs the store's WGSL, with its shapes.
pub const WGSL: &str = concat!(
    include_str!("../../casters/translucent/translucent.wgsl"),
    include_str!("../../casters/trees/trees.wgsl"),
    include_str!("../../casters/trees/leaf.wgsl"),
    include_str!("ray.wgsl"),
    include_str!("aim.wgsl"),
    include_str!("trace.wgsl"),
);
/// The rays of a tile of pixels. It needs one of the next two.
pub const TILE_WGSL: &str = concat!(include_str!("tile.wgsl"), include_str!("denoise.wgsl"));
pub const SOFTWARE_WGSL: &str = include_str!("software.wgsl");
pub const HARDWARE_WGSL: &str = concat!("enable wgpu_ray_query;\n", include_str!("hardware.wgsl"));
pub const UNBLENDED_WGSL: &str = include_str!("unblended.wgsl");

pub const BLEND: Kernel = kernel!(
    "sciara blend",
    PLAIN_DEPTH_WGSL,
    DEPTH_WGSL,
    SPIRAL_WGSL,
    WORD_WGSL,
    PIXEL_WGSL,
    ENTRIES_WGSL,
    UNBLENDED_WGSL,
    include_str!("blend.wgsl"),
);

settings! {
    /// Shadow rays. A frame uses only its own, so the first is clean and nothing trails.
    #[derive(Copy)]
    pub struct Rays {
        /// Rays for each pixel and light, from 2 to 64. A light with no size takes one.
        per_pixel: u32 = 8,
        /// Whether to use the device's ray queries.
        hardware: Hardware = Hardware::Auto,
    }
}

choice! {
    /// Whether rays use wgpu's `EXPERIMENTAL_RAY_QUERY`. The shadows are the same either way.
    #[derive(Clone, Copy)]
    pub enum Hardware {
        /// If the device has it.
        Auto,
        /// Yes, and a device without it is an error.
        Required,
        /// No.
        Never,
    }
}

impl Rays {
    /// Checks them, and returns whether they use the device's ray queries.
    pub(crate) fn check(&self, device: &wgpu::Device) -> Result<bool, Error> {
        between("refine.rays.per_pixel", self.per_pixel, 2..=64)?;
        let is_offered = device.features().contains(wgpu::Features::EXPERIMENTAL_RAY_QUERY)
            && device.limits().max_acceleration_structures_per_shader_stage > 0;
        require(
            is_offered || self.hardware != Hardware::Required,
            "refine.rays.hardware",
            "required",
            "\"auto\" or \"never\", since this device has no ray queries",
        )?;
        Ok(is_offered && self.hardware != Hardware::Never)
    }
}
