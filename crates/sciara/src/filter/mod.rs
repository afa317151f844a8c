//! Filter: turns heights into visibility.
//!
//! Each filter has a folder, with its settings and a [`Recipe`] for its WGSL. All but the soft one
//! define `sciara_filter`, for a site that `site.wgsl` describes, and work on any map.

mod bias;
pub(crate) mod moments;
mod pcf;
mod pcss;
pub(crate) mod soft;

pub use bias::{Bias, ManualBias};
use moments::Moments;
pub use moments::{Esm, Evsm, MomentMap, Msm, Vsm};
pub use pcf::{Comparison, Pattern, Pcf};
pub use pcss::Pcss;

use crate::Error;
use crate::settings::choice;

/// The bindings of virtual pages, and of classic maps. They need `SCIARA_GROUP` and `SCIARA_BINDING`.
pub(crate) const PAGES_WGSL: &str = include_str!("pages.wgsl");
pub(crate) const MAPS_WGSL: &str = concat!(include_str!("maps.wgsl"), include_str!("share.wgsl"));
pub(crate) const SHARE_WGSL: &str = include_str!("share.wgsl");
pub(crate) const SEEN_WGSL: &str = include_str!("seen.wgsl");
pub(crate) const SITE_WGSL: &str = include_str!("site.wgsl");
/// For kernels whose own bindings follow those.
pub(crate) const FIRST_BINDINGS_WGSL: &str = "const SCIARA_GROUP = 0u; const SCIARA_BINDING = 0u;";
pub(crate) use bias::PLANE_WGSL;
const TAPS_WGSL: &str = include_str!("taps.wgsl");
pub(crate) const SPIRAL_WGSL: &str = include_str!("spiral.wgsl");

choice! {
    /// How texels become visibility.
    #[derive(Clone, Copy, Default)]
    pub enum Filter {
        /// Penumbrae from the light's size, with no noise. Only for pages.
        #[default]
        Soft,
        /// One comparison.
        Hard,
        /// Percentage-closer filtering: the mean of a few comparisons.
        Pcf(Pcf),
        /// Percentage-closer soft shadows: penumbrae from the light's size, by random taps.
        Pcss(Pcss),
        /// Variance shadow maps. Light bleeds where shadows overlap.
        Vsm(Vsm),
        /// Exponential shadow maps. Light leaks at contact.
        Esm(Esm),
        /// Exponential variance shadow maps, with the positive warp alone.
        Evsm2(Evsm),
        /// The same with both warps.
        Evsm4(Evsm),
        /// Moment shadow maps.
        Msm(Msm),
    }
}

impl Filter {
    /// Its name in a settings file.
    pub(crate) fn table(&self) -> &'static str {
        match self {
            Self::Soft => "filter.soft",
            Self::Hard => "filter.hard",
            Self::Pcf(_) => "filter.pcf",
            Self::Pcss(_) => "filter.pcss",
            Self::Vsm(_) => "filter.vsm",
            Self::Esm(_) => "filter.esm",
            Self::Evsm2(_) => "filter.evsm2",
            Self::Evsm4(_) => "filter.evsm4",
            Self::Msm(_) => "filter.msm",
        }
    }

    /// Checks it too.
    pub(crate) fn recipe(&self, features: wgpu::Features) -> Result<Recipe, Error> {
        match self {
            Self::Soft => Ok(soft::recipe()),
            Self::Hard => Pcf::HARD.recipe(),
            Self::Pcf(pcf) => pcf.recipe(),
            Self::Pcss(pcss) => pcss.recipe(),
            Self::Vsm(vsm) => vsm.recipe(features),
            Self::Esm(esm) => esm.recipe(features),
            Self::Evsm2(evsm) => evsm.recipe(features, false),
            Self::Evsm4(evsm) => evsm.recipe(features, true),
            Self::Msm(msm) => msm.recipe(features),
        }
    }
}

/// All that the pipeline needs to know of a filter.
pub(crate) struct Recipe {
    pub wgsl: String,
    /// `tuning` in `frame.wgsl`. These can change with no new shader.
    pub tuning: [f64; 4],
    /// How far from a point it may read, in texels.
    pub reach: f64,
    /// The same if it is told that there is little room, as on a small face of a lamp.
    pub least_reach: f64,
    pub reads: Reads,
}

pub(crate) enum Reads {
    /// Pages on many levels, and their tiles' summaries.
    Summaries,
    /// Heights, through `sciara_heights`.
    Heights,
    /// A depth texture, through a comparison sampler.
    Comparisons,
    Moments(Moments),
}

impl Recipe {
    pub fn moments(&self) -> Option<&Moments> {
        match &self.reads {
            Reads::Moments(moments) => Some(moments),
            _ => None,
        }
    }
}
