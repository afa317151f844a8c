//! `sciara compare`.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use image::{Rgb, RgbImage};
use sciara_render::{Gpu, Measured, Renderer, Shot, Summary};
use sciara_scene::Scene;
use sciara_truth::{DEFAULT_RAYS, Pixel, Tracer, Truth};
use serde::Serialize;

use crate::options::Options;
use crate::output::{self, PngFile};
use crate::render::DEFAULT_SAMPLES;

/// Frames timed with nothing cached, and as many with everything cached.
const TIMED_FRAMES: u32 = 3;

/// Measure shadows against ray tracing: error, GPU time and memory for each preset
#[derive(clap::Args)]
pub struct Compare {
    /// A folder for the truth, and each preset's picture, visibility and error
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Rays for each pixel in or near a penumbra
    #[arg(long, value_name = "N", default_value_t = DEFAULT_RAYS, value_parser = clap::value_parser!(u32).range(8..=65536))]
    rays: u32,
    #[command(flatten)]
    options: Options,
}

#[derive(Serialize)]
struct Report {
    adapter: String,
    size: [u32; 2],
    scene_triangles: u64,
    judged_pixels: u64,
    in_shadow_percent: f64,
    presets: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    preset: String,
    error_percent: f64,
    too_lit_percent: f64,
    too_dark_percent: f64,
    badly_wrong_percent: f64,
    geometry_bytes: u64,
    shadow_bytes: u64,
    uncached: Summary,
    cached: Summary,
}

impl Compare {
    pub fn run(self) -> Result<()> {
        let all_settings = self.options.all_settings()?;
        let (scene, shot) = self.options.load()?;
        let gpu = Gpu::new()?;
        // First frames and files come first, so that a mistake shows before the slow tracing.
        let mut runs = Vec::new();
        for (name, settings) in all_settings {
            let mut renderer = Renderer::new(&gpu, &scene, settings)?;
            let visibility = renderer.visibility(&shot)?;
            let files =
                self.output.as_deref().map(|folder| preset_files(folder, &name)).transpose()?;
            runs.push((name, visibility, renderer, files));
        }
        let truth_file =
            self.output.as_deref().map(|folder| file_in(folder, "truth")).transpose()?;
        let truth = self.trace(&scene, &shot);
        if truth.pixels.iter().all(|pixel| pixel.judged().is_none()) {
            eprintln!(
                "warning: no pixel sees a surface that faces the sun, so the error means nothing; change --sun or the camera"
            );
        }
        let true_values: Vec<_> = truth.pixels.iter().map(|&pixel| shown_as(pixel)).collect();
        truth_file.map(|file| file.write(output::grey(shot.size, &true_values))).transpose()?;

        let mut presets = Vec::new();
        for (preset, visibility, mut renderer, files) in runs {
            let [uncached, cached] = time(&mut renderer, &shot, &preset)?;
            if let Some([color, grey, error]) = files {
                let bar = output::slow_progress(&format!("rendering {preset}"), DEFAULT_SAMPLES);
                color.write(renderer.color(&shot, DEFAULT_SAMPLES, || bar.inc(1))?)?;
                grey.write(output::grey(shot.size, &visibility))?;
                error.write(error_picture(&truth, &visibility))?;
            }
            let score = truth.score(&visibility);
            presets.push(Row {
                preset,
                error_percent: 100.0 * score.error(),
                too_lit_percent: 100.0 * score.too_lit,
                too_dark_percent: 100.0 * score.too_dark,
                badly_wrong_percent: 100.0 * score.badly_wrong,
                geometry_bytes: renderer.shadows.geometry_bytes(),
                shadow_bytes: renderer.shadows.shadow_bytes(),
                uncached,
                cached,
            });
        }
        let view = truth.score(&true_values);
        let report = Report {
            adapter: gpu.name(),
            size: shot.size,
            scene_triangles: scene.triangle_count(),
            judged_pixels: view.judged_pixels,
            in_shadow_percent: 100.0 * view.in_shadow,
            presets,
        };
        output::print(&report, self.options.json)
    }

    fn trace(&self, scene: &Scene, shot: &Shot) -> Truth {
        let bar = output::slow_progress("ray tracing", 2 * shot.size[1]);
        Tracer::new(scene).picture(&shot.camera, &shot.suns[0], shot.size, self.rays, || bar.inc(1))
    }
}

/// For its picture, its visibility and its error.
fn preset_files(folder: &Path, preset: &str) -> Result<[PngFile; 3]> {
    let file = |ending| file_in(folder, &format!("{preset}{ending}"));
    Ok([file("")?, file("-visibility")?, file("-error")?])
}

fn file_in(folder: &Path, name: &str) -> Result<PngFile> {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    PngFile::new(&folder.join(format!("{name}.png")))
}

/// With nothing cached, then with everything cached.
fn time(renderer: &mut Renderer, shot: &Shot, preset: &str) -> Result<[Summary; 2]> {
    let bar = output::slow_progress(&format!("timing {preset}"), TIMED_FRAMES);
    // Compiles the shaders.
    Measured::frame(renderer, shot)?;
    let (mut uncached, mut cached) = (Vec::new(), Vec::new());
    for _ in 0..TIMED_FRAMES {
        renderer.shadows.drop_cache(renderer.view)?;
        uncached.push(Measured::frame(renderer, shot)?);
        cached.push(Measured::frame(renderer, shot)?);
        bar.inc(1);
    }
    Ok([uncached, cached].map(|frames| Summary::of(&frames)))
}

fn shown_as(pixel: Pixel) -> f32 {
    pixel.judged().unwrap_or(f32::from(pixel == Pixel::Background))
}

/// Red is too lit and blue too dark, in full at an error of 0.25, over the truth in pale grey.
/// What is not judged is dark.
fn error_picture(truth: &Truth, visibility: &[f32]) -> RgbImage {
    let [width, height] = truth.size;
    RgbImage::from_fn(width, height, |x, y| {
        let at = (y * width + x) as usize;
        let Some(right) = truth.pixels[at].judged() else { return Rgb([70; 3]) };
        let excess = visibility[at] - right;
        let tint = if excess > 0.0 { [230.0, 20.0, 20.0] } else { [20.0, 60.0, 230.0] };
        let (grey, share) = (190.0 + 65.0 * right, (4.0 * excess.abs()).min(1.0));
        Rgb(tint.map(|channel: f32| (grey + (channel - grey) * share) as u8))
    })
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            adapter,
            size: [width, height],
            scene_triangles,
            judged_pixels,
            in_shadow_percent,
            ..
        } = self;
        writeln!(out, "{width}x{height}, {scene_triangles} triangles, on {adapter}")?;
        writeln!(out, "{judged_pixels} pixels judged, {in_shadow_percent:.1}% of them in shadow")?;
        if !(20.0..=70.0).contains(in_shadow_percent) {
            writeln!(out, "A view with 20-70% in shadow is a fairer test.")?;
        }
        writeln!(
            out,
            "\npreset      error %  too lit  too dark  >0.25 wrong  uncached ms  cached ms     MiB"
        )?;
        let ms =
            |summary: &Summary| summary.gpu_ms.map_or("-".into(), |ms| format!("{:.2}", ms.median));
        for row in &self.presets {
            writeln!(
                out,
                "{:<10} {:>8.3} {:>8.3} {:>9.3} {:>12.3} {:>12} {:>10} {:>7.1}",
                row.preset,
                row.error_percent,
                row.too_lit_percent,
                row.too_dark_percent,
                row.badly_wrong_percent,
                ms(&row.uncached),
                ms(&row.cached),
                output::mebibytes(row.shadow_bytes),
            )?;
        }
        for row in self.presets.iter().filter(|row| row.uncached.gpu_ms.is_some()) {
            writeln!(out, "\n{} uncached, GPU ms: {}", row.preset, row.uncached.stage_ms)?;
            writeln!(out, "{} cached, GPU ms:   {}", row.preset, row.cached.stage_ms)?;
        }
        Ok(())
    }
}
