//! How many slots a view's pool has.

use crate::Pages;

/// The fewest pages that hold one sun's top level.
pub const MIN_POOL_PAGES: u32 = 16;
/// The most pages in one view's pool.
pub const MAX_POOL_PAGES: u32 = 16384;

/// The slots of one view's pool.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct PoolSize {
    pub pages: u32,
    /// For the still layer of pages that movers are on.
    pub backings: u32,
}

impl PoolSize {
    pub const MOST_BACKINGS: u32 = 256;

    pub fn of(slots: u32) -> Self {
        let backings =
            (slots / 14).min(Self::MOST_BACKINGS).min(slots.saturating_sub(MIN_POOL_PAGES));
        Self { pages: slots - backings, backings }
    }

    pub fn slots(self) -> u64 {
        (self.pages + self.backings).into()
    }
}

impl Pages {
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
