//! Layout: which shadow views a frame needs.
//!
//! Every layout gives each sun some *levels*: orthographic views, cut into pages. Virtual pages
//! draw only those that pixels ask for, and the classic maps draw a square of them. A lamp's
//! levels are perspective views, which share one atlas.

mod anchor;
mod basis;
pub(crate) mod frame;
mod kernels;
pub(crate) mod lamps;
pub(crate) mod maps;
pub(crate) mod outlook;
pub(crate) mod pages;
mod turning;

pub(crate) use kernels::*;
use maps::{Cascades, FixedBox, Follow, Maps, Sdsm};
use pages::Pages;

use crate::settings::choice;

choice! {
    /// Where shadow texels go.
    #[derive(Clone)]
    pub enum Layout {
        /// Virtual pages, sized to the pixels that see them.
        Pages(Pages),
        /// One map of a box that stays where it is.
        Fixed(FixedBox),
        /// One map of a box that follows the camera.
        Follow(Follow),
        /// A map for each slice of the view.
        Cascades(Cascades),
        /// Cascades fitted to the depth buffer.
        Sdsm(Sdsm),
        /// No maps, for rays alone. The filter, the bias and the lamps' atlas are then not used.
        None,
    }
}

impl Layout {
    /// Its name in a settings file.
    pub(crate) fn table(&self) -> &'static str {
        match self {
            Self::Pages(_) => "layout.pages",
            Self::Fixed(_) => "layout.fixed",
            Self::Follow(_) => "layout.follow",
            Self::Cascades(_) => "layout.cascades",
            Self::Sdsm(_) => "layout.sdsm",
            Self::None => "layout.none",
        }
    }

    /// `None` unless it has classic maps.
    pub(crate) fn maps(&self) -> Option<&dyn Maps> {
        match self {
            Self::Pages(_) | Self::None => None,
            Self::Fixed(layout) => Some(layout),
            Self::Follow(layout) => Some(layout),
            Self::Cascades(layout) => Some(layout),
            Self::Sdsm(layout) => Some(layout),
        }
    }
}

impl Default for Layout {
    fn default() -> Self {
        Self::Pages(Pages::default())
    }
}
