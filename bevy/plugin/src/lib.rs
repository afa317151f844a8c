//! Sciara's shadows for Bevy: close to ray traced, with nothing to tune.
//!
//! ```no_run
//! # use bevy::prelude::*;
//! App::new().add_plugins((DefaultPlugins, bevy_sciara::SciaraPlugin::default())).run();
//! ```
//!
//! Every light with `shadow_maps_enabled` then gets them, on any material that uses Bevy's lighting,
//! and Bevy draws no shadow maps. What Sciara cannot draw is left to Bevy, with one warning.

#![allow(clippy::type_complexity, reason = "queries are long types")]

mod diagnostics;
mod gpu;
mod handover;
mod replica;
mod settings;
mod shaders;
mod status;
mod views;

use bevy::prelude::*;
use bevy::render::RenderApp;
pub use diagnostics::SciaraDiagnostics;
pub use settings::{NoShadowCache, PlainCaster, SciaraSettings};
pub use status::SciaraStatus;
pub use views::SciaraPass;

/// Replaces Bevy's shadow maps with Sciara's shadows.
#[derive(Default)]
pub struct SciaraPlugin {
    /// What the [`SciaraSettings`] resource starts as.
    pub settings: SciaraSettings,
}

impl Plugin for SciaraPlugin {
    fn build(&self, app: &mut App) {
        app.register_type::<SciaraSettings>()
            .register_type::<NoShadowCache>()
            .register_type::<PlainCaster>()
            .insert_resource(self.settings.clone())
            .init_resource::<SciaraStatus>();
    }

    // By now the renderer is there if it ever will be, whichever plugin was added first.
    fn finish(&self, app: &mut App) {
        let status = app.world().resource::<SciaraStatus>().clone();
        let is_lit = app.is_plugin_added::<bevy::pbr::PbrPlugin>();
        let Some(render_app) = app.get_sub_app_mut(RenderApp).filter(|_| is_lit) else { return };
        render_app.insert_resource(status);
        for stage in [shaders::add, replica::add, handover::add, views::add, diagnostics::add] {
            stage(app);
        }
    }
}
