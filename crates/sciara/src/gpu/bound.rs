//! A kernel with its resources. Its bind group is kept for as long as they stay the same.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::kernel::Pipeline;
use super::{Binding, Resource};

pub(super) struct Bound {
    pub pipeline: Arc<Pipeline>,
    resources: Vec<Resource>,
    group: OnceLock<wgpu::BindGroup>,
}

impl Bound {
    /// Waits for the pipeline, which has the layout.
    pub fn group(&self) -> &wgpu::BindGroup {
        let Self { pipeline, resources, group } = self;
        group.get_or_init(|| {
            Resource::group(&pipeline.device, pipeline.label, &pipeline.layout(), resources)
        })
    }
}

/// What each kernel was last given.
#[derive(Default)]
pub struct BindGroups(HashMap<&'static str, Arc<Bound>>);

impl BindGroups {
    pub(super) fn bind(
        &mut self,
        pipeline: Arc<Pipeline>,
        bindings: &[&dyn Binding],
    ) -> Arc<Bound> {
        let (label, resources) = (pipeline.label, Resource::all(bindings));
        let is_same =
            |old: &Arc<Bound>| old.resources == resources && Arc::ptr_eq(&old.pipeline, &pipeline);
        if !self.0.get(label).is_some_and(is_same) {
            self.0.insert(label, Arc::new(Bound { pipeline, resources, group: OnceLock::new() }));
        }
        Arc::clone(&self.0[label])
    }
}
