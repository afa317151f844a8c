//! The order of a frame with classic maps.

use super::shared::Shared;
use crate::Layout;
use crate::cache::ring::Ring;
use crate::draw::store::Store;
use crate::filter::Reads;
use crate::filter::moments::{MomentMaps, SUN_DEPTH_WGSL};
use crate::gpu::{Binding, Recorder, repeating_sampler};
use crate::inputs::Inputs;
use crate::layout::frame::GpuFrame;
use crate::layout::maps::sdsm::Fitter;
use crate::layout::maps::{MapLayout, Maps, Shape};
use crate::layout::outlook::Outlook;

pub struct MapStages {
    pub layout: MapLayout,
    fitter: Option<Fitter>,
    pub ring: Ring,
    pub store: Store,
    moments: Option<MomentMaps>,
    sampler: Option<wgpu::Sampler>,
    /// The last frame that had anything new to draw.
    changed_at: u64,
    was_fitted: bool,
}

impl MapStages {
    pub fn new(recorder: &Recorder, inputs: &Inputs, shape: &Shape, shared: &mut Shared) -> Self {
        let (device, technique, suns) = (recorder.device, inputs.technique, inputs.sun_slots());
        let ring = Ring::new(recorder, shape, suns, technique.most_pages, &mut shared.cache);
        shared.draw.fit(device, ring.turns.pool_pages.into());
        let preludes = [recorder.prelude, SUN_DEPTH_WGSL];
        let moments =
            |moments| MomentMaps::new(device, moments, shape, suns * shape.count, &preludes);
        Self {
            layout: MapLayout::new(device),
            fitter: None,
            ring,
            store: Store::new(
                device,
                shape,
                suns,
                matches!(technique.recipe.reads, Reads::Comparisons),
            ),
            moments: technique.recipe.moments().map(moments),
            sampler: technique.lookup.samplers()[0].map(|ty| repeating_sampler(device, ty)),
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
        let Self { layout, fitter, ring, store, moments, changed_at, was_fitted, .. } = self;
        let values =
            GpuFrame { slot_count: ring.turns.pool_pages, ..GpuFrame::new(inputs, outlook) };
        let mut changed =
            layout.plan(recorder.queue, inputs, (kind, shape), outlook, values, &mut shared.frame);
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
        for turn in 0..ring.turns.count {
            shared.start_turn(recorder, turn == 0);
            ring.turns.deal(recorder, frame, cache);
            shared.redraw(recorder, inputs);
            store.record(recorder, frame, maps, cache, (&shared.draw.pool, ring.turns.pool_pages));
        }
        if let Some(moments) = moments {
            moments.record(recorder, frame, maps, &ring.turns.redrawn, &store.heights);
        }
        true
    }

    /// What the host binds.
    pub fn bindings<'a>(&'a self, shared: &'a Shared) -> Vec<&'a dyn Binding> {
        let texture = self.moments.as_ref().map_or(&self.store.heights, |moments| &moments.texture);
        let mut all: Vec<&dyn Binding> =
            vec![&shared.frame.uniform, &self.layout.maps, &texture.view];
        all.extend(self.sampler.as_ref().map(|sampler| sampler as &dyn Binding));
        all
    }

    pub fn bytes(&self) -> u64 {
        let optional =
            [self.fitter.as_ref().map(Fitter::bytes), self.moments.as_ref().map(MomentMaps::bytes)];
        let always = self.layout.maps.size() + self.ring.bytes() + self.store.heights.bytes();
        always + optional.into_iter().flatten().sum::<u64>()
    }
}
