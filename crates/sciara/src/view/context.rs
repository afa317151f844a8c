//! What outlasts a frame and belongs to no one view.

use super::lamps::LampStages;
use crate::gpu::{BindGroups, Pipelines};
use crate::layout::frame::{WINDOW_PAGES, window_wgsl};
use crate::layout::lamps::BareLamps;

/// What all views share.
pub struct Context {
    pub device: wgpu::Device,
    pub host_layout: wgpu::BindGroupLayout,
    pub(super) pipelines: Pipelines,
    pub(super) lamps: Kept<LampStages>,
    /// In place of those, if there are no maps.
    pub(super) bare_lamps: Option<BareLamps>,
}

/// Some stages, with what every kernel of them starts with, and what each was last given.
pub(super) struct Kept<S> {
    pub stages: Option<S>,
    pub prelude: String,
    pub bind_groups: BindGroups,
}

impl<S> Kept<S> {
    /// With no stages yet, for levels of this many pages across.
    pub fn new(window_pages: u32) -> Self {
        Self {
            stages: None,
            prelude: window_wgsl(window_pages),
            bind_groups: BindGroups::default(),
        }
    }
}

impl Context {
    pub fn new(device: &wgpu::Device, host_layout: wgpu::BindGroupLayout) -> Self {
        let (device, lamps) = (device.clone(), Kept::new(WINDOW_PAGES));
        Self { device, host_layout, pipelines: Pipelines::default(), lamps, bare_lamps: None }
    }

    pub fn forget_lamps(&mut self) {
        if let Some(stages) = &mut self.lamps.stages {
            stages.layout.forget();
        }
    }

    pub fn lamp_bytes(&self) -> u64 {
        self.lamps.stages.as_ref().map_or(0, LampStages::bytes)
            + self.bare_lamps.as_ref().map_or(0, |lamps| lamps.buffer.size())
    }
}
