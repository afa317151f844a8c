//! What can be chosen. The defaults need no tuning.

use crate::Error;
use crate::error::require;
use crate::pool_size::MIN_POOL_PAGES;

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
