//! The order of a frame with virtual pages.

use super::pace::Pace;
use super::shared::Shared;
use crate::cache::pool::Residents;
use crate::draw::BYTES_PER_SLOT;
use crate::filter::{Reads, soft};
use crate::gpu::{Binding, Recorder};
use crate::inputs::Inputs;
use crate::layout::frame::GpuFrame;
use crate::layout::outlook::Outlook;
use crate::layout::pages::{FINER_LEVELS, PageLayout, PoolSize};
use crate::mask::Mask;
use crate::technique::Technique;
use crate::{Pages, Stats};

pub struct PageStages {
    pub layout: PageLayout,
    pub residents: Residents,
    pub mask: Option<Mask>,
    pace: Pace,
}

impl PageStages {
    pub fn new(device: &wgpu::Device, technique: &Technique) -> Self {
        Self {
            layout: PageLayout::new(device),
            residents: Residents::new(device),
            mask: matches!(technique.recipe.reads, Reads::Summaries).then(|| Mask::new(device)),
            pace: Pace::default(),
        }
    }

    /// `newest` is the last frame to have been reported.
    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        inputs: &Inputs,
        (pages, outlook): (&Pages, &Outlook),
        shared: &mut Shared,
        newest: Option<Stats>,
    ) {
        let Self { layout, residents, mask, pace } = self;
        let (device, suns) = (recorder.device, inputs.sun_count());
        let crowding = (shared.cache.caster_bytes() + shared.cull.bytes()) / BYTES_PER_SLOT;
        let each = pages.pool_for(inputs.camera.size, crowding as u32 / suns.max(1));
        let pool = PoolSize::of(each.saturating_mul(suns).clamp(1, inputs.technique.most_pages));
        shared.draw.fit(device, pool.slots.into());
        if residents.fit(device, pool, &mut shared.cache) {
            layout.forget();
        }
        let values = GpuFrame {
            slot_count: pool.slots,
            backing_count: pool.backings,
            // Each eye would choose its own finer pages, and see other edges.
            finer_levels: if inputs.is_an_eye { 0 } else { FINER_LEVELS as u32 },
            most_new_pages: (pages.draw_budget_ms)
                .map_or(u32::MAX, |ms| pace.most_new_pages(ms, newest)),
            ..inputs.frame(outlook)
        };
        layout.plan(recorder.queue, &inputs.casting_suns(), outlook, values, &mut shared.frame);

        shared.start_turn(recorder, true);
        residents.clear(recorder, layout, &mut shared.cache);
        layout.record(recorder, &shared.frame, inputs.depth, inputs.suns.len() as u32);
        residents.record(recorder, &shared.frame, inputs.casters, layout, &shared.cache);
        shared.redraw(recorder, inputs.casters);
        let Shared { frame, cache, draw, .. } = shared;
        soft::summarise(recorder, cache, draw);
        if let Some(mask) = mask {
            mask.record(recorder, inputs, frame, cache, draw);
        }
    }

    /// What the host binds.
    pub fn bindings<'a>(&'a self, shared: &'a Shared) -> Vec<&'a dyn Binding> {
        let Shared { frame, cache, draw, .. } = shared;
        let mut all: Vec<&dyn Binding> =
            vec![&frame.uniform, &frame.levels, &cache.table, &draw.pool];
        all.extend(self.mask.as_ref().map(|mask| &mask.texture.view as &dyn Binding));
        all
    }

    pub fn bytes(&self) -> u64 {
        let mask = self.mask.as_ref().map_or(0, |mask| mask.texture.bytes());
        self.layout.bytes() + self.residents.bytes() + mask
    }
}
