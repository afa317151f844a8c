//! The order of a frame of the lamps' atlas. All views share it, and each brings it up to date.

use std::sync::Arc;

use bytemuck::bytes_of;

use super::shared::Shared;
use super::stored::Stored;
use crate::cache::atlas::AtlasCache;
use crate::camera::Frustum;
use crate::filter::Reads;
use crate::filter::moments::LAMP_DEPTH_WGSL;
use crate::filter::soft::atlas::Pyramid;
use crate::gpu::{Binding, Buffer, Readback, Recorder};
use crate::inputs::Inputs;
use crate::layout::frame::{Frame, GpuFrame};
use crate::layout::lamps::LampLayout;
use crate::layout::maps::{GpuMaps, maps_buffer};
use crate::layout::outlook::Outlook;
use crate::technique::Technique;
use crate::{Light, draw};

/// The lamps of a frame, by their index, and every view that they must serve.
pub struct LampInputs<'a> {
    pub lights: &'a [Option<&'a Light>],
    pub views: &'a [Frustum],
}

pub struct LampStages {
    technique: Arc<Technique>,
    pub layout: LampLayout,
    pub shared: Shared,
    cache: AtlasCache,
    /// The atlas as one classic map, for the stages that store and blur those.
    as_map: Buffer,
    stored: Stored,
    pyramid: Option<Pyramid>,
    /// The casters' edit that was last recorded.
    edit: u32,
    /// Counts the changes, and says which of them is known to have been submitted.
    changes: u64,
    submitted: Readback<()>,
    /// How many frames have recorded any drawing.
    pub draws: u64,
}

impl LampStages {
    pub fn new(recorder: &Recorder, technique: &Arc<Technique>) -> Self {
        let (device, shape, recipe) = (recorder.device, &technique.atlas, &technique.recipe);
        let mut shared = Shared::new(device, Frame::for_lamps(device));
        let cache =
            AtlasCache::new(recorder, shape.pages(), technique.most_pages, &mut shared.cache);
        shared.draw.fit(device, cache.turns.pool_pages.into());
        let as_map = maps_buffer(device);
        recorder.queue.write_buffer(&as_map, 0, bytes_of(&GpuMaps::new(shape, false)));
        let [_, sampler] = technique.lookup.samplers();
        Self {
            technique: Arc::clone(technique),
            layout: LampLayout::new(device, shape.resolution),
            shared,
            cache,
            as_map,
            stored: Stored::new(recorder, (shape, 1), (recipe, LAMP_DEPTH_WGSL), sampler),
            pyramid: matches!(recipe.reads, Reads::Summaries).then(|| Pyramid::new(device, shape)),
            edit: 0,
            changes: 0,
            submitted: Readback::default(),
            draws: 0,
        }
    }

    /// Whether its buffers, textures and pipelines suit a technique.
    pub fn can_serve(&self, technique: &Technique) -> bool {
        self.technique.stores_lamps_like(technique) && technique.refinement.is_mapped
    }

    /// Returns whether it recorded any drawing.
    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        inputs: &Inputs,
        lamps: &LampInputs,
        outlook: &Outlook,
    ) -> bool {
        let Self { technique, layout, shared, cache, as_map, stored, .. } = self;
        // Views of one submission share this frame, so they must agree on its rounds.
        let inputs = &Inputs { draw_rounds: draw::rounds(inputs.is_software, false), ..*inputs };
        let old = std::mem::replace(technique, Arc::clone(inputs.technique));
        let count = lamps.lights.len() as u32;
        if shared.fit_casters(recorder.device, inputs.casters, count)
            || !old.draws_lamps_like(technique)
        {
            layout.forget();
        }
        let settings = (&technique.settings.lamps, technique.atlas.reach);
        let replanned = layout.plan(
            recorder.queue,
            lamps.lights,
            lamps.views,
            inputs.casters.bounds(),
            settings,
        );
        let edited = std::mem::replace(&mut self.edit, inputs.casters.edit()) != self.edit;
        self.changes += u64::from(replanned || edited);
        if self.submitted.newest().map_or(0, |(change, ())| change) == self.changes {
            return false;
        }
        let values = GpuFrame {
            slot_count: cache.turns.pool_pages,
            lamp_count: count,
            ..inputs.frame(outlook)
        };
        shared.frame.upload(recorder.queue, values, false);

        let Shared { frame, cache: stale, .. } = &*shared;
        cache.find(recorder, frame, inputs.casters, &layout.planned, stale);
        let deal = |recorder: &mut Recorder| cache.deal(recorder, frame, stale);
        stored.record(recorder, inputs, (shared, &cache.turns, as_map), deal);
        if let Some(pyramid) = &self.pyramid {
            pyramid.record(recorder, &cache.turns.redrawn, &stored.store.heights);
        }
        self.draws += 1;
        true
    }

    /// Ends a frame that recorded any drawing.
    pub fn finish(&mut self, device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder) {
        self.submitted.request(device, encoder, self.changes, &[], |_| ());
    }

    /// What the host binds.
    pub fn bindings(&self) -> Vec<&dyn Binding> {
        let mut all: Vec<&dyn Binding> = vec![self.shared.frame.views()];
        all.extend(self.stored.bindings());
        all.extend(self.pyramid.as_ref().map(|pyramid| &pyramid.joined.view as &dyn Binding));
        all
    }

    pub fn bytes(&self) -> u64 {
        let buffers = Buffer::total([&self.layout.planned, &self.as_map]) + self.submitted.bytes();
        let stages = self.shared.bytes() + self.cache.turns.bytes() + self.stored.bytes();
        buffers + stages + self.pyramid.as_ref().map_or(0, Pyramid::bytes)
    }
}
