//! The bind group that a host gives its shaders.

use super::LABEL;
use crate::gpu::{Binding, Resource};

pub struct HostGroup {
    layout: wgpu::BindGroupLayout,
    pub resources: Vec<Resource>,
    pub group: wgpu::BindGroup,
}

impl HostGroup {
    /// The `old` one, if it has this layout and these bindings.
    pub fn updated(
        old: Option<Self>,
        device: &wgpu::Device,
        layout: &wgpu::BindGroupLayout,
        bindings: &[&dyn Binding],
    ) -> Self {
        let resources = Resource::all(bindings);
        old.filter(|old| old.resources == resources && old.layout == *layout).unwrap_or_else(|| {
            let group = Resource::group(device, LABEL, layout, &resources);
            Self { layout: layout.clone(), resources, group }
        })
    }

    pub fn entries(&self, first_binding: u32) -> Vec<wgpu::BindGroupEntry<'_>> {
        (first_binding..).zip(&self.resources).map(Resource::entry).collect()
    }
}
