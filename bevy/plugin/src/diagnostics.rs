//! Sciara's statistics, as Bevy's diagnostics.

use bevy::diagnostic::{Diagnostic, DiagnosticPath, Diagnostics, RegisterDiagnostic};
use bevy::prelude::*;
use sciara::Stats;

use crate::SciaraStatus;

/// The paths of the plugin's diagnostics. Each is summed over the cameras, and is a few frames late.
pub struct SciaraDiagnostics;

impl SciaraDiagnostics {
    /// GPU milliseconds of Sciara's own passes, where the device has timestamps. Reading the shadows
    /// adds to Bevy's passes.
    pub const GPU_MS: DiagnosticPath = DiagnosticPath::const_new("sciara/gpu_ms");
    /// Triangles sent to Sciara's rasteriser.
    pub const TRIANGLES: DiagnosticPath = DiagnosticPath::const_new("sciara/triangles");
    /// Shadow texels redrawn.
    pub const TEXELS: DiagnosticPath = DiagnosticPath::const_new("sciara/texels");
    /// Pages that found no room, so that shadows there are coarser.
    pub const PAGES_REFUSED: DiagnosticPath = DiagnosticPath::const_new("sciara/pages_refused");
    /// Point and spot lights that are coarser because their atlas is full.
    pub const LAMPS_COARSER: DiagnosticPath = DiagnosticPath::const_new("sciara/lamps_coarser");
    /// GPU MiB of shadows, with the copy that Bevy's shaders read.
    pub const SHADOW_MIB: DiagnosticPath = DiagnosticPath::const_new("sciara/shadow_mib");
    /// GPU MiB of Sciara's copy of the casters.
    pub const GEOMETRY_MIB: DiagnosticPath = DiagnosticPath::const_new("sciara/geometry_mib");
    /// Casters and lights that are left to Bevy's shadows.
    pub const LEFT_TO_BEVY: DiagnosticPath = DiagnosticPath::const_new("sciara/left_to_bevy");
}

/// Those of one frame.
#[derive(Default)]
pub(crate) struct Figures {
    /// For each camera that has reported.
    pub stats: Vec<Stats>,
    pub shadow_bytes: u64,
    pub geometry_bytes: u64,
    pub left_to_bevy: usize,
}

impl Figures {
    fn measurements(&self) -> [(DiagnosticPath, Option<f64>); 8] {
        let sum = |count: fn(&Stats) -> u64| Some(self.stats.iter().map(count).sum::<u64>() as f64);
        let mebibytes = |bytes: u64| Some(bytes as f64 / f64::from(1 << 20));
        let times = self.stats.iter().flat_map(|stats| &stats.stage_ms).map(|&(_, ms)| ms);
        [
            (SciaraDiagnostics::GPU_MS, times.reduce(|sum, ms| sum + ms)),
            (SciaraDiagnostics::TRIANGLES, sum(|it| it.triangles)),
            (SciaraDiagnostics::TEXELS, sum(|it| it.texels)),
            (SciaraDiagnostics::PAGES_REFUSED, sum(|it| it.pages_refused.into())),
            (SciaraDiagnostics::LAMPS_COARSER, sum(|it| it.lamps_coarser.into())),
            (SciaraDiagnostics::SHADOW_MIB, mebibytes(self.shadow_bytes)),
            (SciaraDiagnostics::GEOMETRY_MIB, mebibytes(self.geometry_bytes)),
            (SciaraDiagnostics::LEFT_TO_BEVY, Some(self.left_to_bevy as f64)),
        ]
    }
}

pub(crate) fn add(app: &mut App) {
    for (path, _) in Figures::default().measurements() {
        app.register_diagnostic(Diagnostic::new(path));
    }
    app.add_systems(PreUpdate, measure);
}

fn measure(status: Res<SciaraStatus>, mut diagnostics: Diagnostics) {
    let Some(figures) = status.shared().figures.take() else { return };
    for (path, value) in figures.measurements() {
        if let Some(value) = value {
            diagnostics.add_measurement(&path, || value);
        }
    }
}
