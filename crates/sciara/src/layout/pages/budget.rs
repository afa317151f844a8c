//! How fine the pages are, and how many slots a view's pool has.

use crate::Error;
use crate::error::{between, require};
use crate::settings::settings;

settings! {
    /// Virtual pages, sized to the pixels that see them.
    #[derive(Copy)]
    pub struct Pages {
        /// Pixels across one texel, from 0.25 to 64. 2 draws a quarter of the texels.
        pixels_per_texel: f64 = 1.0,
        /// Pages of 78 KiB for each sun of each view, at least 16. When more are wanted, shadows
        /// get coarser. Left out, it follows the view's size.
        #[cfg_attr(feature = "schema", schemars(example = 480))]
        pool_pages: Option<u32> = None,
        /// GPU milliseconds to spend on new pages in a frame; it needs `TIMESTAMP_QUERY`. Those
        /// that do not fit come in later frames, and until then shadows there are coarser. Changes
        /// to casters are always drawn at once. Left out, there is no limit.
        #[cfg_attr(feature = "schema", schemars(example = 0.5))]
        draw_budget_ms: Option<f64> = None,
    }
}

/// The fewest pages that hold one sun's top level.
const MIN_POOL_PAGES: u32 = 16;

/// The slots of one view's pool.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct PoolSize {
    pub slots: u32,
    /// Those of them that wanted pages may not take. They keep the still layer of pages that movers
    /// are on, or else pages that were wanted a moment ago.
    pub backings: u32,
}

impl PoolSize {
    pub fn of(slots: u32) -> Self {
        Self { slots, backings: (slots / 14).min(slots.saturating_sub(MIN_POOL_PAGES)) }
    }
}

impl Pages {
    /// `most_pages` is what the device can bind.
    pub(crate) fn check(&self, features: wgpu::Features, most_pages: u32) -> Result<(), Error> {
        if let Some(ms) = self.draw_budget_ms {
            require(ms > 0.0, "draw_budget_ms", ms, "above 0")?;
            let timed = features.contains(wgpu::Features::TIMESTAMP_QUERY);
            let allowed = "left out, since this device has no TIMESTAMP_QUERY";
            require(timed, "draw_budget_ms", ms, allowed)?;
        }
        between("pixels_per_texel", self.pixels_per_texel, 0.25..=64.0)?;
        let pages = self.pool_pages.unwrap_or(MIN_POOL_PAGES);
        let allowed = format_args!("from {MIN_POOL_PAGES} to {most_pages} on this device");
        require((MIN_POOL_PAGES..=most_pages).contains(&pages), "pool_pages", pages, allowed)
    }

    /// The pages for one sun in a view of this many pixels, where lists that follow the number of
    /// casters take as much memory as `crowding` pages.
    pub(crate) fn pool_for(&self, [width, height]: [u32; 2], crowding: u32) -> u32 {
        /// Coarse levels take about this many at any size; the rest follow the pixels.
        const FIXED_PAGES: f64 = 160.0;
        const PIXELS_PER_PAGE: f64 = 6400.0;
        /// The crowding that is allowed for. Any more comes out of the pool, up to half of it.
        const SPARE_PAGES: u32 = 15;
        let texels = f64::from(width) * f64::from(height) / self.pixels_per_texel.powi(2);
        // Rounded, so that resizing a window or adding casters seldom makes a new pool.
        let pages = (FIXED_PAGES + texels / PIXELS_PER_PAGE) as u32 / 32 * 32;
        let given_up = crowding.saturating_sub(SPARE_PAGES).next_multiple_of(16);
        self.pool_pages.unwrap_or(pages - given_up.min(pages / 2))
    }
}
