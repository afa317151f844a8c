//! A view's stages for its suns. They are made again when the settings need other storage.

use std::sync::Arc;

use super::maps::MapStages;
use super::pages::PageStages;
use super::report::Work;
use super::shared::Shared;
use crate::debug::{self, Backdrop, Overlay};
use crate::gpu::{Binding, Buffer, Recorder};
use crate::inputs::Inputs;
use crate::layout::frame::{Frame, GpuSun, MAX_SUNS};
use crate::layout::outlook::Outlook;
use crate::technique::Technique;
use crate::{Layout, Stats};

enum Own {
    Pages(Box<PageStages>),
    Maps(Box<MapStages>),
    /// Rays need only the frame.
    None,
}

pub struct SunStages {
    technique: Arc<Technique>,
    /// The layers that classic maps were made for.
    sun_slots: Option<u32>,
    caster_masks: [u32; MAX_SUNS],
    shared: Shared,
    own: Own,
}

fn sun_slots(inputs: &Inputs) -> Option<u32> {
    (inputs.technique.shape.is_some() && inputs.sun_count() > 0).then(|| inputs.sun_slots())
}

impl SunStages {
    pub fn new(recorder: &Recorder, inputs: &Inputs) -> Self {
        let (device, technique) = (recorder.device, Arc::clone(inputs.technique));
        let mut shared = Shared::new(device, Frame::new(device));
        let own = match &inputs.shape() {
            None if !technique.refinement.is_mapped => Own::None,
            None => Own::Pages(Box::new(PageStages::new(device, &technique))),
            Some(shape) => {
                Own::Maps(Box::new(MapStages::new(recorder, inputs, shape, &mut shared)))
            }
        };
        Self {
            technique,
            sun_slots: sun_slots(inputs),
            caster_masks: inputs.caster_masks(),
            shared,
            own,
        }
    }

    pub fn can_serve(&self, inputs: &Inputs) -> bool {
        let same = Arc::ptr_eq(&self.technique, inputs.technique);
        self.sun_slots == sun_slots(inputs)
            && (same || self.technique.is_stored_like(inputs.technique))
    }

    /// `newest` is the last frame to have been reported, and this one is `frame_number`.
    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        inputs: &Inputs,
        outlook: &Outlook,
        newest: Option<Stats>,
        frame_number: u64,
    ) -> bool {
        let old = std::mem::replace(&mut self.technique, Arc::clone(inputs.technique));
        if matches!(self.own, Own::None) {
            let mut values = inputs.frame(outlook);
            for (sun, light) in values.suns.iter_mut().zip(inputs.casting_suns()) {
                *sun = light.map_or(*sun, |light| GpuSun::new(&light, outlook, 0..1));
            }
            self.shared.frame.upload(recorder.queue, values, false);
            return false;
        }
        let old_masks = std::mem::replace(&mut self.caster_masks, inputs.caster_masks());
        let lost = self.shared.fit_casters(recorder.device, inputs.casters, inputs.sun_count());
        if lost || old_masks != self.caster_masks || !old.is_drawn_like(inputs.technique) {
            self.forget();
        }
        let layout = &inputs.technique.settings.layout;
        match (&mut self.own, layout, layout.maps().zip(inputs.shape())) {
            (Own::Pages(own), Layout::Pages(pages), _) => {
                own.record(recorder, inputs, (pages, outlook), &mut self.shared, newest);
                true
            }
            (Own::Maps(own), _, Some((maps, shape))) => {
                let frames = (frame_number, newest.map(|stats| stats.frame));
                own.record(recorder, inputs, (maps, shape, outlook), &mut self.shared, frames)
            }
            _ => unreachable!("stages serve only the kind of layout that they were made for"),
        }
    }

    /// What to report of a frame in which they `drew`, or did not.
    pub fn work(&self, drew: bool) -> Work<'_> {
        let allocation = match &self.own {
            Own::Pages(own) => Some(&own.residents.allocation),
            _ => None,
        };
        Work {
            drawn: drew.then_some(&self.shared).into_iter().collect(),
            allocation,
            ..Work::default()
        }
    }

    pub fn draw_debug(&self, recorder: &mut Recorder, backdrop: &Backdrop, overlay: &Overlay) {
        let Shared { frame, cache, draw, .. } = &self.shared;
        let (kernels, own): (_, &[&dyn Binding]) = match &self.own {
            Own::Pages(own) => (
                &debug::PAGES,
                &[
                    &frame.uniform,
                    &frame.levels,
                    &cache.table,
                    &draw.pool,
                    &cache.stale,
                    &own.residents.slots,
                ],
            ),
            Own::Maps(own) => (
                &debug::MAPS,
                &[
                    &frame.uniform,
                    &own.layout.maps,
                    &own.stored.store.heights.view,
                    &own.ring.turns.redrawn,
                ],
            ),
            Own::None => return,
        };
        overlay.record(recorder, backdrop, kernels, own);
    }

    pub fn shared(&self) -> &Shared {
        &self.shared
    }

    pub fn maps(&self) -> Option<&Buffer> {
        if let Own::Maps(own) = &self.own { Some(&own.layout.maps) } else { None }
    }

    pub fn mask(&self) -> Option<&wgpu::TextureView> {
        if let Own::Pages(own) = &self.own { Some(&own.mask.as_ref()?.texture.view) } else { None }
    }

    pub fn forget(&mut self) {
        match &mut self.own {
            Own::Pages(own) => own.layout.forget(),
            Own::Maps(own) => own.layout.forget(),
            Own::None => {}
        }
    }

    pub fn bindings(&self) -> Vec<&dyn Binding> {
        match &self.own {
            Own::Pages(own) => own.bindings(&self.shared),
            Own::Maps(own) => own.bindings(&self.shared),
            Own::None => vec![&self.shared.frame.uniform],
        }
    }

    pub fn bytes(&self) -> u64 {
        self.shared.bytes()
            + match &self.own {
                Own::Pages(own) => own.bytes(),
                Own::Maps(own) => own.bytes(),
                Own::None => 0,
            }
    }
}
