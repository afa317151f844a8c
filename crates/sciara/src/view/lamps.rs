//! The order of a frame of the lamps' atlas. All views share it, and each brings it up to date.

use std::sync::Arc;

use bytemuck::bytes_of;

use super::shared::Shared;
use crate::cache::atlas::AtlasCache;
use crate::camera::Frustum;
use crate::draw::store::Store;
use crate::filter::Reads;
use crate::filter::moments::{LAMP_DEPTH_WGSL, MomentMaps};
use crate::filter::soft::Pyramid;
use crate::gpu::{Binding, Buffer, Readback, Recorder, repeating_sampler};
use crate::inputs::Inputs;
use crate::layout::frame::{Frame, GpuFrame};
use crate::layout::lamps::LampLayout;
use crate::layout::maps::{GpuMaps, Shape, maps_buffer};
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
    store: Store,
    pyramid: Option<Pyramid>,
    moments: Option<MomentMaps>,
    sampler: Option<wgpu::Sampler>,
    /// The casters' edit that was last recorded.
    edit: u32,
    /// Counts the changes, and says which of them is known to have been submitted.
    changes: u64,
    submitted: Readback<()>,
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
        let moments = |moments| {
            MomentMaps::new(device, moments, shape, 1, &[recorder.prelude, LAMP_DEPTH_WGSL])
        };
        Self {
            technique: Arc::clone(technique),
            layout: LampLayout::new(device, shape.resolution),
            shared,
            cache,
            as_map,
            store: Store::new(device, shape, 1, matches!(recipe.reads, Reads::Comparisons)),
            pyramid: matches!(recipe.reads, Reads::Summaries).then(|| Pyramid::new(device, shape)),
            moments: recipe.moments().map(moments),
            sampler: technique.lookup.samplers()[1].map(|ty| repeating_sampler(device, ty)),
            edit: 0,
            changes: 0,
            submitted: Readback::default(),
        }
    }

    /// Whether its buffers, textures and pipelines suit a technique.
    pub fn can_serve(&self, technique: &Technique) -> bool {
        let sizes = |technique: &Technique| Shape { reach: 0.0, ..technique.atlas };
        let storage = |it: &Technique| (sizes(it), std::mem::discriminant(&it.recipe.reads));
        storage(&self.technique) == storage(technique)
            && self.technique.recipe.moments() == technique.recipe.moments()
    }

    /// Returns whether it recorded any drawing.
    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        inputs: &Inputs,
        lamps: &LampInputs,
        outlook: &Outlook,
    ) -> bool {
        let Self { technique, layout, shared, cache, as_map, store, .. } = self;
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
            ..GpuFrame::new(inputs, outlook)
        };
        shared.frame.upload(recorder.queue, values, false);

        let Shared { frame, cache: stale, draw, .. } = &*shared;
        cache.find(recorder, frame, inputs.casters, &layout.planned, stale);
        for turn in 0..cache.turns.count {
            shared.start_turn(recorder, turn == 0);
            cache.deal(recorder, frame, stale);
            shared.redraw(recorder, inputs);
            store.record(recorder, frame, as_map, stale, (&draw.pool, cache.turns.pool_pages));
        }
        if let Some(pyramid) = &self.pyramid {
            pyramid.record(recorder, &cache.turns.redrawn, &store.heights);
        }
        if let Some(moments) = &self.moments {
            moments.record(recorder, frame, as_map, &cache.turns.redrawn, &store.heights);
        }
        self.submitted.request(recorder.device, recorder.encoder(), self.changes, &[], |_| ());
        true
    }

    /// What the host binds.
    pub fn bindings(&self) -> Vec<&dyn Binding> {
        let texture = self.moments.as_ref().map_or(&self.store.heights, |moments| &moments.texture);
        let mut all: Vec<&dyn Binding> = vec![self.shared.frame.views(), &texture.view];
        all.extend(self.pyramid.as_ref().map(|pyramid| &pyramid.texture.view as &dyn Binding));
        all.extend(self.sampler.as_ref().map(|sampler| sampler as &dyn Binding));
        all
    }

    pub fn bytes(&self) -> u64 {
        let filters = [
            self.pyramid.as_ref().map(|it| it.texture.bytes()),
            self.moments.as_ref().map(MomentMaps::bytes),
        ];
        let buffers = Buffer::total([&self.layout.planned, &self.as_map]) + self.submitted.bytes();
        let stages = self.shared.bytes() + self.cache.turns.bytes() + self.store.heights.bytes();
        buffers + stages + filters.into_iter().flatten().sum::<u64>()
    }
}
