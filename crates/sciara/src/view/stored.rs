//! The stages that classic maps and the lamps' atlas have in common: both live in a texture.

use super::shared::Shared;
use crate::cache::turns::Turns;
use crate::draw::store::Store;
use crate::filter::moments::MomentMaps;
use crate::filter::{Reads, Recipe};
use crate::gpu::{Binding, Buffer, Recorder, repeating_sampler};
use crate::inputs::Inputs;
use crate::layout::maps::Shape;

pub struct Stored {
    pub store: Store,
    moments: Option<MomentMaps>,
    sampler: Option<wgpu::Sampler>,
}

impl Stored {
    /// For this many `lights`. `depth_wgsl` turns their heights into the moments' depths.
    pub fn new(
        recorder: &Recorder,
        (shape, lights): (&Shape, u32),
        (recipe, depth_wgsl): (&Recipe, &str),
        sampler: Option<wgpu::SamplerBindingType>,
    ) -> Self {
        let (device, preludes) = (recorder.device, [recorder.prelude, depth_wgsl]);
        let moments = |it| MomentMaps::new(device, it, shape, lights * shape.count, &preludes);
        Self {
            store: Store::new(device, shape, lights, matches!(recipe.reads, Reads::Comparisons)),
            moments: recipe.moments().map(moments),
            sampler: sampler.map(|ty| repeating_sampler(device, ty)),
        }
    }

    /// Draws all that `turns` owes. `deal` starts each turn.
    pub fn record(
        &self,
        recorder: &mut Recorder,
        inputs: &Inputs,
        (shared, turns, maps): (&Shared, &Turns, &Buffer),
        deal: impl Fn(&mut Recorder),
    ) {
        let Shared { frame, cache, draw, .. } = shared;
        for turn in 0..turns.count {
            shared.start_turn(recorder, turn == 0);
            deal(recorder);
            shared.redraw(recorder, inputs.casters);
            self.store.record(recorder, frame, maps, cache, (&draw.pool, turns.pool_pages));
        }
        if let Some(moments) = &self.moments {
            moments.record(recorder, frame, maps, &turns.redrawn, &self.store.heights);
        }
    }

    /// The texture that the filter reads, and its sampler if it has one.
    pub fn bindings(&self) -> impl Iterator<Item = &dyn Binding> {
        let texture = self.moments.as_ref().map_or(&self.store.heights, |moments| &moments.texture);
        let sampler = self.sampler.as_ref().map(|sampler| sampler as &dyn Binding);
        [&texture.view as &dyn Binding].into_iter().chain(sampler)
    }

    pub fn bytes(&self) -> u64 {
        self.store.heights.bytes() + self.moments.as_ref().map_or(0, MomentMaps::bytes)
    }
}
