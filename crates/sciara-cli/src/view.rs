//! `sciara view`.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::PossibleValue;
use sciara::Settings;
use sciara_scene::drive::Day;
use sciara_viewer::{Choices, Stage};

use crate::options::Options;
use crate::output::{self, WholeFile};

/// Enough for a still picture to be smooth.
const SCREENSHOT_FRAMES: u32 = 16;
/// The drive is simulated up to `--time`, so that has a limit.
const LATEST_DRIVE_SECONDS: f64 = 36_000.0;

/// Open a scene in a window. `city` is an endless drive, unless it is given a camera
#[derive(clap::Args)]
pub struct View {
    /// Draw this many frames, at 60 a second of the scene's time, and close [default with --screenshot: 16]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// Save the last of those frames
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// What to draw
    #[arg(long, default_value = "color", value_parser = sciara_viewer::View::ALL.map(|(_, name, meaning)| PossibleValue::new(name).help(meaning)))]
    show: String,
    /// Split the picture with this preset; `rays` is the ray-traced truth
    #[arg(long, value_name = "NAME", help_heading = "Shadows")]
    versus: Option<String>,
    /// Start with cheaper shadows
    #[arg(long, help_heading = "Shadows")]
    low_power: bool,
    /// The light that the drive starts in
    #[arg(long, value_name = "NAME", value_parser = Vec::from_iter(Day::moods()))]
    mood: Option<String>,
    /// Start with time standing still
    #[arg(long)]
    paused: bool,
    /// Start with the panels hidden
    #[arg(long)]
    bare: bool,
    #[command(flatten)]
    options: Options,
}

#[derive(serde::Serialize)]
struct Report {
    adapter: String,
    frames: u32,
    size: [u32; 2],
    screenshot: Option<String>,
    difference: Option<f64>,
}

impl View {
    pub fn run(self) -> Result<()> {
        let choices = Choices {
            settings: self.options.one_settings()?.1,
            versus: self.versus.as_deref().map(Settings::preset).transpose()?,
            view: sciara_viewer::View::named(&self.show)?,
            is_low_power: self.low_power,
            is_bare: self.bare,
        };
        let file =
            self.screenshot.as_deref().map(|path| WholeFile::new(path, "png")).transpose()?;
        let frames = self.frames.or(file.is_some().then_some(SCREENSHOT_FRAMES));
        ensure!(
            frames.is_some() || !self.options.json,
            "--json reports on a run of --frames N; give that too"
        );
        let mut stage = self.stage()?;
        stage.is_paused = self.paused;

        let filter = env_logger::Env::default().default_filter_or("error,sciara_viewer=warn");
        env_logger::Builder::from_env(filter).try_init()?;
        let outcome = sciara_viewer::run(stage, choices, self.options.size, frames)?;
        let Some((outcome, frames)) = outcome.zip(frames) else { return Ok(()) };
        let report = Report {
            adapter: outcome.adapter,
            frames,
            size: outcome.screenshot.dimensions().into(),
            screenshot: self.screenshot.map(|path| path.display().to_string()),
            difference: outcome.difference,
        };
        file.map_or(Ok(()), |file| file.write_png(outcome.screenshot))?;
        output::print(&report, self.options.json)
    }

    fn stage(&self) -> Result<Stage> {
        let Options { scene: name, eye, look_at, fov, camera, time, .. } = &self.options;
        let has_camera = eye.is_some() || look_at.is_some() || fov.is_some() || camera.is_some();
        let lighting = self.options.lighting();
        if name.as_os_str() != Stage::DRIVE || has_camera {
            ensure!(
                self.mood.is_none(),
                "--mood is for the drive, which is `city` with no camera given"
            );
            let (scene, shot) = self.options.load()?;
            let name = name.file_name().unwrap_or_default().to_string_lossy().into();
            return Ok(Stage::model(name, scene, *time, shot.camera, lighting));
        }
        ensure!(
            (0.0..=LATEST_DRIVE_SECONDS).contains(time),
            "the drive's --time must be from 0 to {LATEST_DRIVE_SECONDS}"
        );
        ensure!(
            self.options.light.is_none() && self.options.animation.is_none(),
            "the drive has no --light or --animation to choose; leave them out"
        );
        let day = self.mood.as_deref().map(Day::at).transpose().map_err(anyhow::Error::msg)?;
        Ok(Stage::drive(day.unwrap_or_default(), *time, lighting))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { adapter, frames, size: [width, height], .. } = self;
        write!(out, "drew {frames} frames at {width}x{height}, on {adapter}")?;
        if let Some(difference) = self.difference {
            write!(out, "; the sides differ by {:.2}%", 100.0 * difference)?;
        }
        self.screenshot.as_ref().map_or(Ok(()), |path| write!(out, "; wrote {path}"))
    }
}
