//! What the plugin has to say, and what its two worlds tell each other.

use std::fmt::Display;
use std::mem::{Discriminant, discriminant};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;

use crate::diagnostics::Figures;

/// Why a caster or a light is left to Bevy.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Reason {
    #[error(
        "its material is not a `StandardMaterial`; add `PlainCaster` if it neither moves vertices \
         nor discards fragments"
    )]
    Material,
    #[error("it has no `Mesh3d`, so it may be a meshlet mesh")]
    NoMesh,
    #[error("its mesh is not a list of triangles; add `NotShadowCaster` if it need not cast")]
    Topology,
    #[error("its mesh's {0} is missing, compressed or no longer in the main world")]
    Attribute(&'static str),
    #[error(
        "its material cuts holes by a texture that is compressed, is drawn on the GPU, or lacks \
         `RenderAssetUsages::MAIN_WORLD`"
    )]
    Texture,
    #[error("its skinned or morphed mesh is empty, or too large for one buffer")]
    Bending,
    #[error("lights that cast shadows have more than 16 different `RenderLayers`")]
    Layers,
    #[error("{0}")]
    Caster(sciara::Error),
    #[error("{0}")]
    Light(sciara::Error),
}

/// Says whether Sciara is drawing the shadows, and what it has left to Bevy.
#[derive(Resource, Clone, Default)]
pub struct SciaraStatus(Arc<Mutex<Shared>>);

/// For how long all shadows are left to Bevy.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stop {
    UntilNewSettings,
    ForGood,
}

#[derive(Default)]
pub(crate) struct Shared {
    notices: Vec<String>,
    reasons_given: Vec<Discriminant<Reason>>,
    stop: Option<Stop>,
    has_skipped_camera: bool,
    /// Whether the app has Bevy's meshlets, which are drawn with no `Mesh3d`.
    pub has_meshlets: bool,
    /// As of the last frame to have been extracted.
    pub is_drawing: bool,
    pub needs_bevy: bool,
    pub figures: Option<Figures>,
}

impl SciaraStatus {
    /// Whether the last frame had Sciara's shadows: the plugin was enabled, and nothing had stopped it.
    pub fn is_drawing(&self) -> bool {
        self.shared().is_drawing
    }

    /// Every warning and error that the plugin has logged, in order.
    pub fn notices(&self) -> Vec<String> {
        self.shared().notices.clone()
    }

    pub(crate) fn shared(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.shared().stop.is_some()
    }

    pub(crate) fn has_given_up(&self) -> bool {
        self.shared().stop == Some(Stop::ForGood)
    }

    /// Returns whether it had failed.
    pub(crate) fn retry_if(&self, has_new_settings: bool) -> bool {
        let mut shared = self.shared();
        let had_failed = shared.stop == Some(Stop::UntilNewSettings);
        shared.stop.take_if(|_| had_failed && has_new_settings);
        had_failed
    }

    /// Reports the first camera that gets no shadows.
    pub(crate) fn skip_camera(&self, camera: Entity, cause: impl Display) {
        if !std::mem::replace(&mut self.shared().has_skipped_camera, true) {
            self.report(
                None,
                format!("Sciara draws no shadows for the camera {camera} while {cause}"),
            );
        }
    }

    /// Warns, the first time that this kind of reason is given.
    pub(crate) fn leave(&self, what: impl Display, reason: &Reason) {
        let mut shared = self.shared();
        if !shared.reasons_given.contains(&discriminant(reason)) {
            let notice =
                format!("Sciara leaves {what}, and any like it, to Bevy's shadows: {reason}");
            warn!("{notice}");
            shared.reasons_given.push(discriminant(reason));
            shared.notices.push(notice);
        }
    }

    /// Leaves everything to Bevy, for good.
    pub(crate) fn give_up(&self, cause: impl Display) {
        self.report(Some(Stop::ForGood), format!("Sciara leaves all shadows to Bevy: {cause}"));
    }

    /// The same, until the settings change.
    pub(crate) fn fail(&self, cause: impl Display) {
        self.report(
            Some(Stop::UntilNewSettings),
            format!("Sciara leaves all shadows to Bevy until its settings change: {cause}"),
        );
    }

    fn report(&self, stop: Option<Stop>, notice: String) {
        let mut shared = self.shared();
        shared.stop = shared.stop.max(stop);
        if !shared.notices.contains(&notice) {
            error!("{notice}");
            shared.notices.push(notice);
        }
    }
}

/// Ends a system that can fail.
pub(crate) fn or_fail(In(result): In<Result<(), sciara::Error>>, status: Res<SciaraStatus>) {
    if let Err(error) = result {
        status.fail(error);
    }
}
