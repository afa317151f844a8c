//! The order of a frame with classic maps.

use super::shared::Shared;
use super::stored::Stored;
use crate::Layout;
use crate::cache::ring::Ring;
use crate::filter::moments::SUN_DEPTH_WGSL;
use crate::gpu::{Binding, Recorder};
use crate::inputs::Inputs;
use crate::layout::frame::GpuFrame;
use crate::layout::maps::sdsm::Fitter;
use crate::layout::maps::{MapLayout, Maps, Shape};
use crate::layout::outlook::Outlook;

pub struct MapStages {
    pub layout: MapLayout,
    fitter: Option<Fitter>,
    pub ring: Ring,
    pub stored: Stored,
    /// The last frame that had anything new to draw.
    changed_at: u64,
    was_fitted: bool,
}

impl MapStages {
    pub fn new(recorder: &Recorder, inputs: &Inputs, shape: &Shape, shared: &mut Shared) -> Self {
        let (device, technique, suns) = (recorder.device, inputs.technique, inputs.sun_slots());
        let ring = Ring::new(recorder, shape, suns, technique.most_pages, &mut shared.cache);
        shared.draw.fit(device, ring.turns.pool_pages.into());
        let (filter, [sampler, _]) =
            ((&technique.recipe, SUN_DEPTH_WGSL), technique.lookup.samplers());
        Self {
            layout: MapLayout::new(device),
            fitter: None,
            ring,
            stored: Stored::new(recorder, (shape, suns), filter, sampler),
            changed_at: 0,
            was_fitted: false,
        }
    }

    /// `frames` are this frame's number, and that of the last to have been reported. Returns
    /// whether it recorded any drawing.
    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        inputs: &Inputs,
        (kind, shape, outlook): (&dyn Maps, Shape, &Outlook),
        shared: &mut Shared,
        (frame_number, reported): (u64, Option<u64>),
    ) -> bool {
        let Self { layout, fitter, ring, stored, changed_at, was_fitted, .. } = self;
        let values = GpuFrame { slot_count: ring.turns.pool_pages, ..inputs.frame(outlook) };
        let (suns, has_moments) =
            (inputs.casting_suns(), inputs.technique.recipe.moments().is_some());
        let mut changed = layout.plan(
            recorder.queue,
            &suns,
            (kind, shape, has_moments),
            outlook,
            values,
            &mut shared.frame,
        );
        let (frame, cache, maps) = (&shared.frame, &shared.cache, &layout.maps);

        let depth = inputs.depth.filter(|_| !inputs.camera.size.contains(&0));
        let sdsm =
            if let Layout::Sdsm(it) = &inputs.technique.settings.layout { Some(it) } else { None };
        let fitting = sdsm.zip(depth);
        if let Some((sdsm, depth)) = fitting {
            let fitter = fitter.get_or_insert_with(|| Fitter::new(recorder.device));
            fitter.plan(recorder.queue, sdsm, outlook, layout.bearings);
            fitter.record(recorder, (inputs.camera, depth, inputs.sun_slots()), frame, maps);
            changed = true;
        }
        // On the first frame without a depth buffer, fitted maps go back to their plan.
        changed |= std::mem::replace(was_fitted, fitting.is_some());
        if changed {
            *changed_at = frame_number;
        }
        recorder.clear(&ring.turns.redrawn);
        // A frame is known to have been submitted only once it is reported.
        if reported >= Some(*changed_at) {
            return false;
        }

        ring.scroll(recorder, frame, inputs.casters, maps, cache);
        let deal = |recorder: &mut Recorder| ring.turns.deal(recorder, frame, cache);
        stored.record(recorder, inputs, (shared, &ring.turns, maps), deal);
        true
    }

    /// What the host binds.
    pub fn bindings<'a>(&'a self, shared: &'a Shared) -> Vec<&'a dyn Binding> {
        let uniforms: [&dyn Binding; 2] = [&shared.frame.uniform, &self.layout.maps];
        uniforms.into_iter().chain(self.stored.bindings()).collect()
    }

    pub fn bytes(&self) -> u64 {
        let fitter = self.fitter.as_ref().map_or(0, Fitter::bytes);
        self.layout.maps.size() + fitter + self.ring.bytes() + self.stored.bytes()
    }
}
