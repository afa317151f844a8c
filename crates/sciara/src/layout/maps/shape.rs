//! The sizes that all of a view's maps share. The lamps' atlas has them too, as one map.

use crate::Error;
use crate::error::require;
use crate::layout::frame::{PAGE_TEXELS, TILE_TEXELS, WINDOW_PAGES};

/// The most texels across a level. Beyond it, f32 no longer places triangles well.
const MAX_DRAWN_TEXELS: u32 = 16384;
/// The most memory for one sun's maps.
const MAX_BYTES: u64 = 2 << 30;

#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    /// Texels across a map's box.
    pub resolution: u32,
    /// Maps for each sun.
    pub count: u32,
    /// Samples that are drawn across each texel.
    pub samples_across: u32,
    /// How far from a point a lookup may read, in texels.
    pub reach: f64,
}

impl Shape {
    /// `texel_bytes` is the memory that each texel takes.
    pub fn check(&self, limits: &wgpu::Limits, texel_bytes: f64) -> Result<(), Error> {
        let whole_pages = |texels: u32| texels / PAGE_TEXELS * PAGE_TEXELS;
        let widest = limits.max_texture_dimension_2d.min(MAX_DRAWN_TEXELS) / self.samples_across;
        let affordable = (MAX_BYTES as f64 / texel_bytes / f64::from(self.count)).sqrt() as u32;
        let (most, why) = match (affordable < widest, self.samples_across) {
            (true, _) => (affordable, "for a sun's maps to fit in 2 GiB with this filter"),
            (false, 1) => (widest, "on this device"),
            (false, _) => (widest, "on this device, with 4 samples"),
        };
        let most = whole_pages(most);
        let allowed = format_args!("from 1 to {most} {why}");
        require((1..=most).contains(&self.resolution), "resolution", self.resolution, allowed)
    }

    /// Texels across the texture that is filtered.
    pub fn stored(&self) -> u32 {
        self.resolution.next_multiple_of(PAGE_TEXELS)
    }

    /// Pages across the texture that is drawn.
    pub fn pages(&self) -> u32 {
        self.stored() * self.samples_across / PAGE_TEXELS
    }

    /// Pages across a level's window. A map that has scrolled lies on one more than it fills.
    pub fn window_pages(&self) -> u32 {
        WINDOW_PAGES.max(self.pages() + 1)
    }

    /// The texels that a box moves by. A texture scrolls by whole tiles, and so must a box that
    /// fills it.
    pub fn step(&self) -> f64 {
        if self.stored() - self.resolution < TILE_TEXELS { TILE_TEXELS.into() } else { 1.0 }
    }

    /// Texels at a box's edge that are left to the filter.
    pub fn margin(&self) -> f64 {
        self.reach.min(f64::from(self.resolution) / 4.0)
    }

    /// The width of a box that serves a square of this width, wherever it is snapped to.
    pub fn widened(&self, width: f64) -> f64 {
        let lost = (2.0 * self.margin() + self.step()) / f64::from(self.resolution);
        width / (1.0 - lost.min(0.75))
    }
}
