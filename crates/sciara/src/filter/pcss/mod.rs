//! Percentage-closer soft shadows (Fernando 2005).

use super::pcf::BILINEAR_WGSL;
use super::{Reads, Recipe, SPIRAL_WGSL, TAPS_WGSL};
use crate::Error;
use crate::error::between;
use crate::settings::settings;

settings! {
    /// Penumbrae from the light's size and the blockers' mean distance.
    #[derive(Copy)]
    pub struct Pcss {
        /// Taps that look for blockers, from 1 to 128. Each reads four texels.
        search_taps: u32 = 16,
        /// Taps that filter the penumbra, from 1 to 128.
        filter_taps: u32 = 24,
        /// The widest penumbra's radius in texels, from 1 to 128.
        widest_radius: f64 = 24.0,
    }
}

impl Pcss {
    pub(super) fn recipe(&self) -> Result<Recipe, Error> {
        let Self { search_taps, filter_taps, widest_radius } = *self;
        between("search_taps", search_taps, 1..=128)?;
        between("filter_taps", filter_taps, 1..=128)?;
        between("widest_radius", widest_radius, 1.0..=128.0)?;
        Ok(Recipe {
            wgsl: [TAPS_WGSL, BILINEAR_WGSL, SPIRAL_WGSL, include_str!("pcss.wgsl")].join("\n"),
            tuning: [search_taps.into(), filter_taps.into(), widest_radius, 0.0],
            reach: widest_radius + 1.5,
            least_reach: 2.5,
            reads: Reads::Heights,
        })
    }
}
