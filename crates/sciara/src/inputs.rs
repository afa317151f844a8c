//! What one frame of one view is made from.

use std::sync::Arc;

use crate::casters::Casters;
use crate::layout::frame::MAX_SUNS;
use crate::layout::maps::Shape;
use crate::technique::Technique;
use crate::{Camera, Light};

#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub camera: &'a Camera,
    pub depth: Option<&'a wgpu::TextureView>,
    pub casters: &'a Casters,
    /// By light index.
    pub suns: &'a [Option<Light>],
    pub technique: &'a Arc<Technique>,
    /// Whether the view is one of a stereo pair.
    pub is_an_eye: bool,
    pub is_software: bool,
    pub draw_rounds: u32,
}

impl Inputs<'_> {
    /// The sun of this index, if there is one and anything casts.
    pub fn casting_sun(&self, index: usize) -> Option<&Light> {
        self.suns.get(index)?.as_ref().filter(|_| !self.casters.bounds().is_empty())
    }

    /// One past the highest light index in use, or 1 if there is none.
    pub fn sun_slots(&self) -> u32 {
        self.suns.iter().rposition(Option::is_some).unwrap_or(0) as u32 + 1
    }

    pub fn sun_count(&self) -> u32 {
        self.suns.iter().flatten().count() as u32
    }

    pub fn caster_masks(&self) -> [u32; MAX_SUNS] {
        std::array::from_fn(|sun| {
            self.suns
                .get(sun)
                .copied()
                .flatten()
                .map_or(u16::MAX, |light| light.caster_mask())
                .into()
        })
    }

    /// That of the suns' classic maps. With no sun they only fill the host's bindings.
    pub fn shape(&self) -> Option<Shape> {
        let least = |shape| Shape { resolution: 1, count: 1, ..shape };
        self.technique.shape.map(|shape| if self.sun_count() == 0 { least(shape) } else { shape })
    }
}
