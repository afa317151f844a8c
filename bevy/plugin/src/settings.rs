//! What an app can choose.

use bevy::prelude::*;
use sciara::{Lamps, Pages, Settings};

/// The plugin's settings, which may change in any frame. The defaults need no tuning.
///
/// Softness comes from the lights: a sun's `SunDisk`, and a point or spot light's `radius`.
#[derive(Resource, Reflect, Clone, Debug, PartialEq)]
#[reflect(Resource, Default, Clone, Debug, PartialEq)]
pub struct SciaraSettings {
    /// `false` gives the app Bevy's shadows back, and frees Sciara's memory.
    pub enabled: bool,
    /// Screen pixels across one shadow texel, from 0.25 to 64. 2 draws a quarter of the texels.
    pub pixels_per_texel: f64,
    /// Pages of 78 KiB for each sun of each camera, at least 16. `None` follows the camera's size.
    pub pool_pages: Option<u32>,
    /// The atlas that all point and spot lights share, from 8 to 2048 MiB.
    pub lamp_budget_mib: u32,
    /// Makes room for point and spot lights from the start. Otherwise the first one that casts
    /// shadows has Bevy compile its lit materials again, and they are not drawn until it has.
    pub expects_lamps: bool,
    /// Gives each 3D camera a `DepthPrepass`. A camera without one gets coarser, slower shadows.
    pub adds_depth_prepass: bool,
}

impl Default for SciaraSettings {
    fn default() -> Self {
        let Pages { pixels_per_texel, pool_pages, .. } = Pages::default();
        Self {
            enabled: true,
            pixels_per_texel,
            pool_pages,
            lamp_budget_mib: Lamps::default().budget_mib,
            expects_lamps: false,
            adds_depth_prepass: true,
        }
    }
}

impl SciaraSettings {
    pub(crate) fn for_library(&self) -> Settings {
        let Self { pixels_per_texel, pool_pages, lamp_budget_mib: budget_mib, .. } = *self;
        let mut settings = Settings::from(Pages { pixels_per_texel, pool_pages, ..default() });
        settings.lamps = Lamps { budget_mib, pixels_per_texel };
        settings
    }
}

/// Says that this entity's material, which is not a `StandardMaterial`, neither moves vertices nor
/// discards fragments. Sciara then casts its mesh as it is, from both sides, and does not leave it to Bevy.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Clone, Debug)]
pub struct PlainCaster;

/// While this resource exists, every frame redraws all its shadows. It is for benchmarks: changes
/// are found without it.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Resource, Default, Clone, Debug)]
pub struct NoShadowCache;
