//! Debug views, drawn over the host's picture. The host's shaders need no change for them.

use glam::Vec3;

use crate::cache::LAYERS_WGSL;
use crate::cache::pool::SLOTS_WGSL;
use crate::error::require;
use crate::filter::soft::{SEARCH_WGSL, SPOT_WGSL};
use crate::filter::{self, FIRST_BINDINGS_WGSL, PAGES_WGSL};
use crate::gpu::{Binding, Buffer, Recorder};
use crate::inputs::Inputs;
use crate::layout::outlook::Outlook;
use crate::layout::{DepthKernels, depth_kernels, maps, no_depth};
use crate::{Camera, Error};

const OVERLAY_WGSL: &str = include_str!("overlay.wgsl");

pub const PAGES: DepthKernels = depth_kernels!(
    "sciara debug pages",
    FIRST_BINDINGS_WGSL,
    PAGES_WGSL,
    SEARCH_WGSL,
    SPOT_WGSL,
    LAYERS_WGSL,
    SLOTS_WGSL,
    OVERLAY_WGSL,
    include_str!("pages.wgsl"),
);
pub const MAPS: DepthKernels = depth_kernels!(
    "sciara debug maps",
    FIRST_BINDINGS_WGSL,
    maps::MAPS_WGSL,
    filter::MAPS_WGSL,
    OVERLAY_WGSL,
    include_str!("maps.wgsl"),
);

/// What [`Shadows::draw_debug`](crate::Shadows::draw_debug) shows. All but the map and the volume
/// tint the surfaces in the depth buffer, and so need one. With no maps there is nothing to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DebugView {
    /// The maps, or the pool's pages, as an inset.
    Map,
    /// A colour for each cascade or level.
    Levels,
    /// The same, with the outlines of the pages.
    Pages,
    /// In red, the tiles that were redrawn in this frame.
    Redrawn,
    /// Texels across a pixel: red for a quarter, green for one, and blue for four.
    Texels,
    /// The edges of each map's box. For pages, those of the box around the casters.
    Volume,
}

/// What a debug view needs of a frame.
pub struct Backdrop {
    camera: Camera,
    depth: Option<wgpu::TextureView>,
    /// The corners of the casters' box, in local space.
    casters: [Vec3; 2],
}

impl Backdrop {
    pub fn new(inputs: &Inputs, outlook: &Outlook) -> Self {
        let casters = [outlook.casters.min, outlook.casters.max].map(|corner| corner.as_vec3());
        Self { camera: *inputs.camera, depth: inputs.depth.cloned(), casters }
    }
}

/// A debug view, and where to draw it.
#[derive(Clone, Copy, Debug)]
pub struct Overlay<'a> {
    /// What to show.
    pub show: DebugView,
    /// For which light: `LightId::index()`.
    pub light: u32,
    /// A colour texture with one sample, in which the camera's viewport is where it is in the depth buffer.
    pub target: &'a wgpu::TextureView,
    /// That view's format. It must allow blending.
    pub format: wgpu::TextureFormat,
}

/// `Overlay` in `overlay.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct GpuOverlay {
    pub casters_low: Vec3,
    pub show: u32,
    pub casters_high: Vec3,
    pub light: u32,
    pub corner: [u32; 2],
    pub size: [u32; 2],
}

impl Overlay<'_> {
    pub(crate) fn check(&self, features: wgpu::Features) -> Result<(), Error> {
        let (texture, format) = (self.target.texture(), self.format);
        let flags = format.guaranteed_format_features(features).flags;
        let blends = flags.contains(wgpu::TextureFormatFeatureFlags::BLENDABLE)
            && format.remove_srgb_suffix() == texture.format().remove_srgb_suffix();
        require(blends, "the overlay's format", format, "its target's, and one that blends")?;
        let drawable = texture.usage().contains(wgpu::TextureUsages::RENDER_ATTACHMENT);
        require(drawable, "the overlay's usage", texture.usage(), "one with RENDER_ATTACHMENT")?;
        require(
            texture.sample_count() == 1,
            "the overlay's sample count",
            texture.sample_count(),
            1,
        )
    }

    /// `own` are the first bindings of `kernels`.
    pub(crate) fn record(
        &self,
        recorder: &mut Recorder,
        Backdrop { camera, depth, casters }: &Backdrop,
        kernels: &DepthKernels,
        own: &[&dyn Binding],
    ) {
        let ([casters_low, casters_high], Camera { corner, size, .. }) = (*casters, *camera);
        let (show, light) = (self.show as u32, self.light);
        let values = GpuOverlay { casters_low, show, casters_high, light, corner, size };
        // A new one each time, since one submission may hold several.
        let uniform = Buffer::new(recorder.device, "sciara overlay", size_of_val(&values) as u64);
        recorder.queue.write_buffer(&uniform, 0, bytemuck::bytes_of(&values));
        let depth = depth.clone().unwrap_or_else(|| no_depth(recorder.device));
        let bindings = [own, &[&uniform, &depth]].concat();
        recorder.paint(kernels.reading(&depth), self.target, self.format, [0..4, 0..1], &bindings);
    }
}
