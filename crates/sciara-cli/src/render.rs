//! `sciara render`.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use image::DynamicImage;
use sciara::DebugView;
use sciara_render::{Catcher, Film, Gpu, Renderer, Shot};
use sciara_scene::{Motion, Scene};
use sciara_truth::DEFAULT_RAYS;

use crate::options::Options;
use crate::output::{self, WholeFile};
use crate::truth;

/// Samples for each pixel of a colour picture.
pub const DEFAULT_SAMPLES: u32 = 8;

/// Draw a scene into a PNG file
#[derive(clap::Args)]
pub struct Render {
    /// The picture to write
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// What to draw
    #[arg(long, value_enum, default_value = "color")]
    show: Show,
    /// Samples for each pixel of a colour picture, for anti-aliasing
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SAMPLES, value_parser = clap::value_parser!(u32).range(1..=1024))]
    samples: u32,
    /// For product shots: no sky, and a ground that shows only the shadow, in a PNG with alpha. The
    /// default camera then frames the model and its shadow
    #[arg(long)]
    shadow_catcher: bool,
    #[command(flatten)]
    options: Options,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Show {
    /// The lit scene
    Color,
    /// The share of the light that reaches each pixel's centre, as 16-bit linear grey
    Visibility,
    /// That against ray tracing: red is too lit, and blue too dark
    Error,
    /// The shadow maps, or the pool's pages, as an inset
    Map,
    /// A colour for each cascade or level
    Levels,
    /// The same, with the outlines of the pages
    Pages,
    /// In red, what is redrawn in a frame in which the camera and some objects move
    Redrawn,
    /// Texels across a pixel: red for a quarter, green for one, and blue for four
    Texels,
    /// The edges of each map's box
    Volume,
}

impl Show {
    fn picture(
        self,
        renderer: &mut Renderer,
        scene: &Scene,
        shot: &Shot,
        catcher: Option<&Catcher>,
        samples: u32,
    ) -> Result<DynamicImage> {
        let debug = match self {
            Self::Color => {
                let bar = output::progress("rendering", samples);
                let (shot, progress) = (&shot.without_outlines(scene), || bar.inc(1));
                return Ok(match catcher {
                    Some(it) => renderer.color_with_catcher(shot, it, samples, progress)?.into(),
                    None => renderer.color(shot, samples, progress)?.into(),
                });
            }
            Self::Visibility => {
                return Ok(output::grey(shot.size, &renderer.visibility(shot)?).into());
            }
            Self::Error => {
                let visibility = renderer.visibility(shot)?;
                let truth = truth::trace(scene, shot, DEFAULT_RAYS);
                return Ok(truth::error_picture(&truth, &visibility).into());
            }
            Self::Redrawn => return redrawn(renderer, scene, shot),
            Self::Map => DebugView::Map,
            Self::Levels => DebugView::Levels,
            Self::Pages => DebugView::Pages,
            Self::Texels => DebugView::Texels,
            Self::Volume => DebugView::Volume,
        };
        Ok(renderer.debug(shot, debug)?.into())
    }
}

/// A first frame redraws everything, so this is a later one: the next that draws anything, since a
/// layout may have a schedule.
fn redrawn(renderer: &mut Renderer, scene: &Scene, shot: &Shot) -> Result<DynamicImage> {
    /// Enough to find the movers, and then to wait for any preset.
    const FRAMES: [u32; 2] = [3, 16];
    let film = Film::new(Motion::Objects, scene, shot.clone(), 0);
    let mut frame = 0;
    loop {
        let picture = renderer.debug(&film.shot(frame), DebugView::Redrawn)?;
        let drew = renderer.shadows.stats(renderer.view)?.is_some_and(|stats| stats.texels > 0);
        if frame >= FRAMES[usize::from(!drew)] {
            return Ok(picture.into());
        }
        frame += 1;
    }
}

#[derive(serde::Serialize)]
struct Report {
    output: String,
    adapter: String,
    size: [u32; 2],
    scene_triangles: u64,
    geometry_bytes: u64,
    shadow_bytes: u64,
}

impl Render {
    pub fn run(self) -> Result<()> {
        ensure!(
            !self.shadow_catcher || matches!(self.show, Show::Color),
            "--shadow-catcher makes a colour picture; leave out either it or --show"
        );
        let (_, settings) = self.options.one_settings()?;
        ensure!(
            settings.layout != sciara::Layout::None
                || matches!(self.show, Show::Color | Show::Visibility | Show::Error),
            "rays alone have no maps to show; use --show color, visibility or error, or another preset"
        );
        let file = WholeFile::new(&self.output, "png")?;
        let (scene, shot, catcher) = self.options.load_with(self.shadow_catcher)?;
        let gpu = Gpu::new()?;
        let mut renderer = Renderer::new(&gpu, &scene, settings)?;
        let catcher = catcher.as_ref();
        file.write_png(self.show.picture(&mut renderer, &scene, &shot, catcher, self.samples)?)?;
        output::warn_of_short_rays(&renderer)?;
        let report = Report {
            output: self.output.display().to_string(),
            adapter: gpu.name(),
            size: shot.size,
            scene_triangles: scene.triangle_count(),
            geometry_bytes: renderer.shadows.geometry_bytes(),
            shadow_bytes: renderer.shadows.shadow_bytes(),
        };
        output::print(&report, self.options.json)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { output, adapter, size: [width, height], scene_triangles, .. } = self;
        write!(out, "wrote {output}: {width}x{height}, {scene_triangles} triangles, on {adapter}")
    }
}
