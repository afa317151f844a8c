//! `sciara render`.

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use sciara_render::{Gpu, Renderer};

use crate::options::Options;
use crate::output::{self, PngFile};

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
    #[command(flatten)]
    options: Options,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Show {
    /// The lit scene
    Color,
    /// The share of the light that reaches each pixel's centre, as 16-bit linear grey
    Visibility,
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
        let (_, settings) = self.options.one_settings()?;
        let file = PngFile::new(&self.output)?;
        let (scene, shot) = self.options.load()?;
        let gpu = Gpu::new()?;
        let mut renderer = Renderer::new(&gpu, &scene, settings)?;
        match self.show {
            Show::Color => {
                let bar = output::progress("rendering", self.samples);
                file.write(renderer.color(&shot, self.samples, || bar.inc(1))?)?;
            }
            Show::Visibility => {
                file.write(output::grey(shot.size, &renderer.visibility(&shot)?))?
            }
        }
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
