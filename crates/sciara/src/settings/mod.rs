//! What can be chosen. The defaults need no tuning. Each choice's own settings are beside its code.

mod declare;
mod presets;

pub(crate) use declare::{choice, settings};

use crate::{
    Bias, Cascades, Faces, Filter, FixedBox, Follow, Lamps, Layout, Pages, Pcf, Rays, Refine, Sdsm,
};

/// How shadows are made. The default is the `auto` preset.
///
/// Start from a [preset](Self::preset) or from a layout:
///
/// ```
/// # use sciara::{Cascades, Filter, Settings};
/// let settings = Settings::from(Cascades { count: 3, ..Default::default() })
///     .with_filter(Filter::Pcss(Default::default()));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
#[cfg_attr(feature = "serde", serde(from = "Stored"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Settings {
    /// Where shadow texels go.
    pub layout: Layout,
    /// How texels become visibility. Left out, it is soft for pages and PCF for the other layouts.
    pub filter: Filter,
    /// What is added to the maps. Left out, it is nothing, or rays if there are no maps.
    pub refine: Refine,
    /// How a surface is kept from shadowing itself.
    pub bias: Bias,
    /// Which faces cast.
    pub faces: Faces,
    /// The atlas of point and spot lights. They take the filter, the bias and the faces too.
    pub lamps: Lamps,
}

impl Settings {
    /// The same with another filter.
    #[must_use]
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// The same with another refinement.
    #[must_use]
    pub fn with_refine(self, refine: Refine) -> Self {
        Self { refine, ..self }
    }

    /// The same with another bias.
    #[must_use]
    pub fn with_bias(self, bias: Bias) -> Self {
        Self { bias, ..self }
    }

    /// The same with another atlas for lamps.
    #[must_use]
    pub fn with_lamps(self, lamps: Lamps) -> Self {
        Self { lamps, ..self }
    }

    /// The same with other faces casting.
    #[must_use]
    pub fn with_faces(self, faces: Faces) -> Self {
        Self { faces, ..self }
    }
}

/// The layout with its usual filter and refinement.
impl From<Layout> for Settings {
    fn from(layout: Layout) -> Self {
        let (filter, refine) = match layout {
            Layout::Pages(_) => (Filter::Soft, Refine::None),
            Layout::None => (Filter::Soft, Refine::Rays(Rays::default())),
            _ => (Filter::Pcf(Pcf::default()), Refine::None),
        };
        Self { layout, filter, refine, ..Self::default() }
    }
}

macro_rules! from_layouts {
    ($($variant:ident($layout:ty)),+) => {$(
        impl From<$layout> for Settings {
            fn from(layout: $layout) -> Self {
                Layout::$variant(layout).into()
            }
        }
    )+};
}
from_layouts!(Pages(Pages), Fixed(FixedBox), Follow(Follow), Cascades(Cascades), Sdsm(Sdsm));

/// Settings as a file has them, where the default filter and refinement depend on the layout.
#[cfg(feature = "serde")]
#[derive(Default, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
struct Stored {
    layout: Layout,
    filter: Option<Filter>,
    refine: Option<Refine>,
    bias: Bias,
    faces: Faces,
    lamps: Lamps,
}

#[cfg(feature = "serde")]
impl From<Stored> for Settings {
    fn from(Stored { layout, filter, refine, bias, faces, lamps }: Stored) -> Self {
        let usual = Self::from(layout);
        let (filter, refine) = (filter.unwrap_or(usual.filter), refine.unwrap_or(usual.refine));
        Self { filter, refine, bias, faces, lamps, ..usual }
    }
}
