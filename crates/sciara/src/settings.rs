//! What can be chosen. The defaults need no tuning.

use crate::Error;
use crate::error::require;

/// The fewest pages that hold one sun's coarsest level.
pub(crate) const MIN_POOL_PAGES: u32 = 16;
/// The most pages in one view's pool.
pub(crate) const MAX_POOL_PAGES: u32 = 16384;

/// How shadows are made. The default is the `auto` preset.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Settings {
    /// Where shadow texels go.
    pub layout: Layout,
}

/// Where shadow texels go.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Layout {
    /// Virtual pages, sized to the pixels that see them.
    Pages(Pages),
}

impl Default for Layout {
    fn default() -> Self {
        Self::Pages(Pages::default())
    }
}

/// The budget of [`Layout::Pages`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct Pages {
    /// Pixels across one texel, from 0.25 to 64. The default is 1; 2 draws a quarter of the texels.
    pub pixels_per_texel: f64,
    /// Pages of 78 KiB for each sun of each view, at least 16. By default it follows the view's
    /// size. When more are wanted, shadows get coarser.
    pub pool_pages: Option<u32>,
    /// GPU milliseconds to spend on new pages in a frame; it needs `TIMESTAMP_QUERY`. Those that
    /// do not fit come in later frames, and until then shadows there are coarser. Changes to
    /// casters are always drawn at once. By default there is no limit.
    pub draw_budget_ms: Option<f64>,
}

impl Default for Pages {
    fn default() -> Self {
        Self { pixels_per_texel: 1.0, pool_pages: None, draw_budget_ms: None }
    }
}

/// The slots of one view's pool.
#[derive(Clone, Copy)]
pub(crate) struct PoolSize {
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
        const SPARE_PAGES: u32 = 20;
        let texels = f64::from(width) * f64::from(height) / self.pixels_per_texel.powi(2);
        // Rounded, so that resizing a window or adding casters seldom makes a new pool.
        let pages = (FIXED_PAGES + texels / PIXELS_PER_PAGE) as u32 / 32 * 32;
        let given_up = crowding.saturating_sub(SPARE_PAGES).next_multiple_of(16);
        self.pool_pages.unwrap_or(pages - given_up.min(pages / 2))
    }
}

impl Settings {
    /// The names that [`Settings::preset`] knows.
    pub const PRESETS: &[&str] = &["auto"];

    /// The preset of this name.
    pub fn preset(name: &str) -> Result<Self, Error> {
        let allowed = format_args!("one of: {}", Self::PRESETS.join(", "));
        require(Self::PRESETS.contains(&name), "the preset", name, allowed)?;
        Ok(Self::default())
    }

    pub(crate) fn pages(&self) -> &Pages {
        let Layout::Pages(pages) = &self.layout;
        pages
    }

    /// `most_pages` is what the device can bind.
    pub(crate) fn check(&self, device: &wgpu::Device, most_pages: u32) -> Result<(), Error> {
        let Pages { pixels_per_texel, pool_pages, draw_budget_ms } = *self.pages();
        if let Some(ms) = draw_budget_ms {
            let what = "layout.pages.draw_budget_ms";
            require(ms > 0.0, what, ms, "above 0")?;
            let timed = device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
            require(timed, what, ms, "left out, since this device has no TIMESTAMP_QUERY")?;
        }
        let valid = (0.25..=64.0).contains(&pixels_per_texel);
        require(valid, "layout.pages.pixels_per_texel", pixels_per_texel, "from 0.25 to 64")?;
        let pages = pool_pages.unwrap_or(MIN_POOL_PAGES);
        require(
            (MIN_POOL_PAGES..=most_pages).contains(&pages),
            "layout.pages.pool_pages",
            pages,
            format_args!("from {MIN_POOL_PAGES} to {most_pages} on this device"),
        )
    }
}

impl From<Pages> for Settings {
    fn from(pages: Pages) -> Self {
        Self { layout: Layout::Pages(pages) }
    }
}
