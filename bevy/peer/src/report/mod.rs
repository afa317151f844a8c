//! What was measured, and the files that show it.

mod plot;
mod ratios;
mod table;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use sciara_render::{Spread, StageMedians, Summary};
use sciara_truth::Score;
use serde::Serialize;

use crate::options::Options;
use crate::rival::Settings;
use ratios::{Ratios, Total};

#[derive(Serialize)]
pub struct Report {
    adapter: String,
    preset: String,
    /// Whether Sciara ran inside Bevy, and whether both apps had MSAA.
    plugin: bool,
    msaa: bool,
    size: [u32; 2],
    frames: u32,
    /// Whether Bevy's cost under `camera` stands for its cost under every motion.
    bevy_timed_once: bool,
    scenes: Vec<SceneReport>,
    totals: Vec<Total>,
}

#[derive(Serialize)]
pub struct SceneReport {
    pub scene: String,
    pub scene_triangles: u64,
    pub instances: usize,
    pub bevy_settings: BTreeMap<Tuning, Settings>,
    pub motions: Vec<Row>,
}

/// How Bevy is set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tuning {
    Default,
    Best,
}

/// One motion in one scene.
#[derive(Serialize)]
pub struct Row {
    pub motion: &'static str,
    /// Sciara's depth prepass, which is not in its cost.
    pub prepass_ms: Spread,
    pub sciara: Side,
    pub bevy: BTreeMap<Tuning, Versus>,
}

#[derive(Serialize)]
pub struct Versus {
    #[serde(flatten)]
    side: Side,
    ratios: Ratios,
}

#[derive(Serialize)]
pub struct Side {
    #[serde(flatten)]
    pub cost: Cost,
    #[serde(flatten)]
    pub accuracy: Accuracy,
}

/// All that shadows add to a frame. Counts are means over the frames.
#[derive(Serialize)]
pub struct Cost {
    pub gpu_ms: Spread,
    pub cpu_ms: Spread,
    pub stage_ms: StageMedians,
    pub triangles: f64,
    pub texels: f64,
    pub shadow_bytes: u64,
}

#[derive(Serialize)]
pub struct Accuracy {
    pub error_percent: f64,
    too_lit_percent: f64,
    too_dark_percent: f64,
    badly_wrong_percent: f64,
    in_shadow_percent: f64,
    judged_pixels: u64,
    /// Those of them that the renderer gave no value for. They count as right.
    unread_pixels: usize,
}

impl Report {
    pub fn new(adapter: String, options: &Options) -> Self {
        let Options { size, frames, plugin, msaa, time_bevy_once: bevy_timed_once, .. } = *options;
        let preset = options.preset.clone();
        Self {
            adapter,
            preset,
            plugin,
            msaa,
            size,
            frames,
            bevy_timed_once,
            scenes: Vec::new(),
            totals: Vec::new(),
        }
    }

    pub fn add(&mut self, scene: SceneReport) {
        self.scenes.push(scene);
        self.totals = Total::all(&self.scenes);
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        let files = [
            ("peer.md", table::markdown(self)),
            ("peer.json", serde_json::to_string_pretty(self)? + "\n"),
            ("peer.svg", plot::svg(self)),
        ];
        files.into_iter().try_for_each(|(name, text)| {
            let file = folder.join(name);
            std::fs::write(&file, text).with_context(|| format!("cannot write {}", file.display()))
        })
    }

    fn rows(&self) -> impl Iterator<Item = (&str, &Row)> {
        self.scenes.iter().flat_map(|it| it.motions.iter().map(|row| (it.scene.as_str(), row)))
    }

    fn conditions(&self) -> String {
        let Self { adapter, preset, size: [width, height], frames, .. } = self;
        let side = if self.plugin { "plugin".into() } else { format!("{preset} preset") };
        let msaa = if self.msaa { " with MSAA" } else { "" };
        format!(
            "{width}×{height}{msaa}, {frames} frames of each motion, Sciara's {side}, on {adapter}"
        )
    }
}

impl Tuning {
    const ALL: [Self; 2] = [Self::Default, Self::Best];

    pub fn name(self) -> &'static str {
        match self {
            Self::Default => "Bevy at its defaults",
            Self::Best => "Bevy at its lowest error",
        }
    }

    /// One frame in this many is timed. The largest maps are too slow to draw on every frame.
    pub fn frame_step(self) -> usize {
        match self {
            Self::Default => 1,
            Self::Best => 5,
        }
    }
}

impl Row {
    pub fn add_bevy(&mut self, tuning: Tuning, side: Side) {
        let ratios = Ratios::of(&self.sciara, self.prepass_ms.median, &side);
        self.bevy.insert(tuning, Versus { side, ratios });
    }
}

impl Cost {
    /// Sciara's cost and its prepass's, if the device could time them.
    pub fn of(summary: Summary, shadow_bytes: u64) -> Option<(Self, Spread)> {
        let Summary { gpu_ms, cpu_ms, stage_ms, prepass_ms, triangles, texels, .. } = summary;
        let (gpu_ms, cpu_ms) = gpu_ms.zip(cpu_ms)?;
        Some((Self { gpu_ms, cpu_ms, stage_ms, triangles, texels, shadow_bytes }, prepass_ms?))
    }
}

impl Accuracy {
    pub fn new(score: Score, unread_pixels: usize) -> Self {
        Self {
            error_percent: 100.0 * score.error(),
            too_lit_percent: 100.0 * score.too_lit,
            too_dark_percent: 100.0 * score.too_dark,
            badly_wrong_percent: 100.0 * score.badly_wrong,
            in_shadow_percent: 100.0 * score.in_shadow,
            judged_pixels: score.judged_pixels,
            unread_pixels,
        }
    }
}

#[cfg(test)]
impl Report {
    /// In each scene Sciara takes 1 ms, after a prepass of 1 ms, for an error of 1%. Each is given
    /// with Bevy's milliseconds and error.
    fn example(scenes: &[(&str, f64, f64)]) -> Self {
        let steady = |ms| Spread { median: ms, p99: ms };
        let side = |ms, percent: f64| Side {
            cost: Cost {
                gpu_ms: steady(ms),
                cpu_ms: steady(0.0),
                stage_ms: StageMedians::default(),
                triangles: 0.0,
                texels: 0.0,
                shadow_bytes: 0,
            },
            accuracy: Accuracy::new(Score { too_lit: percent / 100.0, ..Score::default() }, 0),
        };
        let options = clap::Parser::parse_from(["sciara-peer", "-o", "out"]);
        let mut report = Self::new("an adapter".into(), &options);
        for &(name, ms, percent) in scenes {
            let (prepass_ms, sciara) = (steady(1.0), side(1.0, 1.0));
            let mut row = Row { motion: "camera", prepass_ms, sciara, bevy: BTreeMap::new() };
            row.add_bevy(Tuning::Default, side(ms, percent));
            report.add(SceneReport {
                scene: name.into(),
                scene_triangles: 0,
                instances: 0,
                bevy_settings: BTreeMap::new(),
                motions: vec![row],
            });
        }
        report
    }
}
