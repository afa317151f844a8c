//! `sciara compare`.

mod page;
mod report;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use page::Page;
use report::{Report, Row};
use sciara_render::{Gpu, Measured, Renderer, Shot, Summary};
use sciara_truth::{DEFAULT_RAYS, Tracer, Truth};

use crate::options::Options;
use crate::output::{self, WholeFile};
use crate::render::DEFAULT_SAMPLES;
use crate::truth;

/// Measure shadows against ray tracing: error, GPU time and memory for each preset
#[derive(clap::Args)]
pub struct Compare {
    /// A folder for index.html, which holds the whole comparison, and for its pictures as PNG files
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Rays for each pixel in or near a penumbra
    #[arg(long, value_name = "N", default_value_t = DEFAULT_RAYS, value_parser = clap::value_parser!(u32).range(8..=65536))]
    rays: u32,
    /// Frames to time with nothing cached, and again with everything cached; 0 times nothing
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(0..=1000))]
    frames: u32,
    /// Judge only the pixels that have another surface within this many of the scene's units
    #[arg(long, value_name = "M", value_parser = distance)]
    near_contact: Option<f64>,
    #[command(flatten)]
    options: Options,
}

impl Compare {
    pub fn run(self) -> Result<()> {
        let all_settings = self.options.all_settings()?;
        let (scene, shot) = self.options.load()?;
        let gpu = Gpu::new()?;
        // Settings, a frame and the files come first, so that a mistake shows before the slow tracing.
        let mut renderer = Renderer::new(&gpu, &scene, Default::default())?;
        for (_, settings) in all_settings.iter().rev() {
            renderer.shadows.set_settings(settings.clone())?;
        }
        renderer.visibility(&shot)?;
        let names: Vec<_> = all_settings.iter().map(|(name, _)| name.as_str()).collect();
        let files = self.output.as_deref().map(|folder| Files::new(folder, &names)).transpose()?;

        let mut truth = truth::trace(&scene, &shot, self.rays);
        if let Some(distance) = self.near_contact {
            truth = Tracer::new(&scene).near_contacts(&truth, &shot.camera, distance);
        }
        let true_values = truth::visibility(&truth);
        let mut page = Page::default();
        if let Some(files) = &files {
            let picture = output::grey(shot.size, &true_values);
            page.set_truth(picture.clone())?;
            files.truth.write_png(picture)?;
        }
        let mut presets = Vec::new();
        for (index, (preset, settings)) in all_settings.into_iter().enumerate() {
            renderer.shadows.set_settings(settings)?;
            renderer.restart()?;
            let visibility = renderer.visibility(&shot)?;
            output::warn_of_short_rays(&renderer)?;
            presets.push(measure(&mut renderer, &shot, &preset, &truth, &visibility, self.frames)?);
            if let Some(files) = &files {
                let bar = output::slow_progress(&format!("rendering {preset}"), DEFAULT_SAMPLES);
                let pictures = [
                    renderer
                        .color(&shot.without_outlines(&scene), DEFAULT_SAMPLES, || bar.inc(1))?
                        .into(),
                    output::grey(shot.size, &visibility).into(),
                    truth::error_picture(&truth, &visibility).into(),
                ];
                page.add_preset(&pictures)?;
                files.presets[index]
                    .iter()
                    .zip(pictures)
                    .try_for_each(|(file, it)| file.write_png(it))?;
            }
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
        let scene_name = self.options.scene.file_name().unwrap_or_default().to_string_lossy();
        files
            .map(|files| files.page.write(page.html(&scene_name, &report).as_bytes()))
            .transpose()?;
        output::print(&report, self.options.json)
    }
}

fn distance(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|it: &f64| *it > 0.0).ok_or("expected a number above 0")
}

struct Files {
    page: WholeFile,
    truth: WholeFile,
    /// For each one's picture, visibility and error.
    presets: Vec<[WholeFile; 3]>,
}

impl Files {
    fn new(folder: &Path, presets: &[&str]) -> Result<Self> {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        let png =
            |name: &str, ending| WholeFile::new(&folder.join(format!("{name}{ending}.png")), "png");
        let three =
            |name: &&str| Ok([png(name, "")?, png(name, "-visibility")?, png(name, "-error")?]);
        Ok(Self {
            presets: presets.iter().map(three).collect::<Result<_>>()?,
            truth: png("truth", "")?,
            page: WholeFile::new(&folder.join("index.html"), "html")?,
        })
    }
}

fn measure(
    renderer: &mut Renderer,
    shot: &Shot,
    preset: &str,
    truth: &Truth,
    visibility: &[f32],
    frames: u32,
) -> Result<Row> {
    let ([uncached, cached], score) =
        (time(renderer, shot, preset, frames)?, truth.score(visibility));
    Ok(Row {
        preset: preset.into(),
        error_percent: 100.0 * score.error(),
        too_lit_percent: 100.0 * score.too_lit,
        too_dark_percent: 100.0 * score.too_dark,
        badly_wrong_percent: 100.0 * score.badly_wrong,
        geometry_bytes: renderer.shadows.geometry_bytes(),
        shadow_bytes: renderer.shadows.shadow_bytes(),
        uncached,
        cached,
    })
}

/// With nothing cached, then with everything cached.
fn time(
    renderer: &mut Renderer,
    shot: &Shot,
    preset: &str,
    frames: u32,
) -> Result<[Option<Summary>; 2]> {
    if frames == 0 {
        return Ok([None, None]);
    }
    let bar = output::slow_progress(&format!("timing {preset}"), frames);
    // Compiles the shaders.
    Measured::frame(renderer, shot)?;
    let (mut uncached, mut cached) = (Vec::new(), Vec::new());
    for _ in 0..frames {
        renderer.shadows.drop_cache(renderer.view)?;
        uncached.push(Measured::frame(renderer, shot)?);
        cached.push(Measured::frame(renderer, shot)?);
        bar.inc(1);
    }
    Ok([uncached, cached].map(|frames| Some(Summary::of(&frames))))
}
