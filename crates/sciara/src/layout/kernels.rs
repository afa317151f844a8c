//! The WGSL that describes a layout, and kernels that start with it.

use super::frame;

pub(crate) const FRAME_WGSL: &str = include_str!("frame.wgsl");
pub(crate) const EMITTER_WGSL: &str = include_str!("emitter.wgsl");
/// It needs [`frame::window_wgsl`].
pub(crate) const LEVELS_WGSL: &str = include_str!("levels.wgsl");
pub(crate) const RECTS_WGSL: &str = include_str!("rects.wgsl");
pub(crate) const BOXES_WGSL: &str = include_str!("boxes.wgsl");
pub(crate) const PARALLEL_WGSL: &str = include_str!("parallel.wgsl");
pub(crate) const PERSPECTIVE_WGSL: &str = include_str!("perspective.wgsl");
pub(crate) const DEPTH_WGSL: &str = include_str!("depth.wgsl");
pub(crate) const PLAIN_DEPTH_WGSL: &str =
    "alias DepthTexture = texture_depth_2d; const MULTISAMPLED = false;";
pub(crate) const MULTISAMPLED_DEPTH_WGSL: &str =
    "alias DepthTexture = texture_depth_multisampled_2d; const MULTISAMPLED = true;";

/// A kernel that knows the frame, its levels and their rectangles, and then these sources.
macro_rules! kernel {
    ($label:expr, $($source:expr),+ $(,)?) => {{
        use $crate::layout::{FRAME_WGSL, LEVELS_WGSL, RECTS_WGSL};
        let sources = &[FRAME_WGSL, LEVELS_WGSL, RECTS_WGSL, $($source),+];
        $crate::gpu::Kernel { label: $label, sources }
    }};
}
pub(crate) use kernel;

/// One for suns and one for lamps, each with the sources in brackets that are its own.
macro_rules! light_kernels {
    ($label:literal, [$($sun:expr),*], [$($lamp:expr),*], $($source:expr),+ $(,)?) => {{
        use $crate::layout::lamps::LAMPS_WGSL;
        use $crate::layout::{BOXES_WGSL, PARALLEL_WGSL, PERSPECTIVE_WGSL, kernel};
        $crate::layout::LightKernels([
            kernel!($label, BOXES_WGSL, PARALLEL_WGSL, $($sun,)* $($source),+),
            kernel!(concat!($label, ", lamps"), BOXES_WGSL, LAMPS_WGSL, PERSPECTIVE_WGSL, $($lamp,)* $($source),+),
        ])
    }};
}
pub(crate) use light_kernels;

pub(crate) struct LightKernels(pub [crate::gpu::Kernel; 2]);

impl LightKernels {
    pub fn of(&self, frame: &frame::Frame) -> &crate::gpu::Kernel {
        &self.0[usize::from(frame.is_of_lamps())]
    }
}

/// One for a plain depth texture, and one for a multisampled one.
macro_rules! depth_kernels {
    ($label:literal, $($source:expr),+ $(,)?) => {{
        use $crate::layout::{DEPTH_WGSL, MULTISAMPLED_DEPTH_WGSL, PLAIN_DEPTH_WGSL, kernel};
        $crate::layout::DepthKernels([
            kernel!($label, PLAIN_DEPTH_WGSL, DEPTH_WGSL, $($source),+),
            kernel!(concat!($label, ", multisampled"), MULTISAMPLED_DEPTH_WGSL, DEPTH_WGSL, $($source),+),
        ])
    }};
}
pub(crate) use depth_kernels;

pub(crate) struct DepthKernels(pub [crate::gpu::Kernel; 2]);

impl DepthKernels {
    pub fn reading(&self, depth: &wgpu::TextureView) -> &crate::gpu::Kernel {
        &self.0[usize::from(depth.texture().sample_count() > 1)]
    }
}

/// Stands in for a missing depth buffer. It holds only background.
pub(crate) fn no_depth(device: &wgpu::Device) -> wgpu::TextureView {
    let (format, usage) = (wgpu::TextureFormat::Depth32Float, wgpu::TextureUsages::empty());
    crate::gpu::Layers::new(device, "sciara no depth", [1; 3], 1, format, usage).layer(0)
}
