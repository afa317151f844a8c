//! What the user has chosen to see, whatever the scene.

use anyhow::{Context, Result};
use sciara::{DebugView, Settings};

use crate::settings::{low_power, preset_of};

/// The preset that stands for the truth.
pub(crate) const TRUTH: &str = "rays";

/// What the picture shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    /// The lit scene.
    #[default]
    Color,
    /// The share of the light that reaches each pixel.
    Visibility,
    /// That, against the other side of the split.
    Error,
    /// The lit scene, under one of the library's debug views.
    Debug(DebugView),
}

impl View {
    /// Each with its name and its meaning.
    pub const ALL: [(Self, &str, &str); 9] = [
        (Self::Color, "color", "The lit scene"),
        (Self::Visibility, "visibility", "The share of the light that reaches each pixel"),
        (Self::Error, "error", "Red is lighter than the other side of the split, and blue darker"),
        (Self::Debug(DebugView::Map), "map", "The shadow maps, or the pool's pages, as an inset"),
        (Self::Debug(DebugView::Levels), "levels", "A colour for each cascade or level"),
        (Self::Debug(DebugView::Pages), "pages", "Levels, with the outlines of the pages"),
        (Self::Debug(DebugView::Redrawn), "redrawn", "In red, what was redrawn in this frame"),
        (
            Self::Debug(DebugView::Texels),
            "texels",
            "Texels across a pixel: red for a quarter, green for one, blue for four",
        ),
        (Self::Debug(DebugView::Volume), "volume", "The edges of each map's box"),
    ];

    /// The view of this name.
    pub fn named(name: &str) -> Result<Self> {
        let found = Self::ALL.iter().find(|view| view.1 == name).map(|view| view.0);
        let names = Self::ALL.map(|view| view.1).join(", ");
        found.with_context(|| format!("there is no view {name:?}; give one of: {names}"))
    }
}

/// How any scene is shown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    /// The shadows, at full power.
    pub settings: Settings,
    /// Those on the right of the split, if there is one.
    pub versus: Option<Settings>,
    /// What the picture shows.
    pub view: View,
    /// Whether shadows are a level cheaper, and the drive sees less far.
    pub is_low_power: bool,
    /// Whether only the picture is shown.
    pub is_bare: bool,
}

impl Choices {
    /// The settings of the left side, and of any right side. The error is from the truth unless
    /// another has been chosen.
    pub(crate) fn sides(&self) -> (Settings, Option<Settings>) {
        let left =
            if self.is_low_power { low_power(&self.settings) } else { self.settings.clone() };
        let truth = || Settings::preset(TRUTH).ok().filter(|_| self.view == View::Error);
        (left, self.versus.clone().or_else(truth))
    }

    /// What those are called.
    pub(crate) fn names(&self) -> (String, Option<&'static str>) {
        let name = |settings: &Settings| preset_of(settings).unwrap_or("custom");
        let (left, right) = self.sides();
        let left = match self.is_low_power && preset_of(&left).is_none() {
            true => format!("{}, low power", name(&self.settings)),
            false => name(&left).into(),
        };
        (left, right.as_ref().map(name))
    }
}
