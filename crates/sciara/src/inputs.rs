//! What one frame of one view is made from.

use std::sync::Arc;

use crate::casters::Casters;
use crate::technique::Technique;
use crate::{Camera, Light};

pub struct Inputs<'a> {
    pub camera: &'a Camera,
    pub depth: Option<&'a wgpu::TextureView>,
    pub casters: &'a Casters,
    /// By light index.
    pub suns: &'a [Option<Light>],
    pub technique: &'a Arc<Technique>,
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

    /// How many suns there are, or 1 if there is none.
    pub fn sun_count(&self) -> u32 {
        self.suns.iter().flatten().count().max(1) as u32
    }
}
