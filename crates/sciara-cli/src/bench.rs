//! `sciara bench`.

use std::fmt;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sciara_render::{Film, Gpu, Renderer, Summary};
use sciara_scene::Motion;

use crate::options::Options;
use crate::output;

/// Time all that shadows add to a frame, at 60 Hz
#[derive(clap::Args)]
pub struct Bench {
    /// What moves: nothing; the camera; that, the scene's animation and 2% of the instances; the
    /// camera and the sun; the camera, with nothing cached; or the camera and every lamp
    #[arg(long, default_value = "camera", value_parser = motion())]
    motion: (Motion, &'static str),
    /// Frames to measure, after a short warm-up
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    #[command(flatten)]
    options: Options,
}

fn motion() -> impl TypedValueParser<Value = (Motion, &'static str)> {
    let named =
        |name: String| Motion::ALL.into_iter().find(|known| known.1 == name).ok_or("unknown");
    PossibleValuesParser::new(Motion::ALL.map(|(_, name)| name)).try_map(named)
}

#[derive(serde::Serialize)]
struct Report {
    adapter: String,
    size: [u32; 2],
    scene_triangles: u64,
    preset: String,
    motion: &'static str,
    frames: u32,
    geometry_bytes: u64,
    shadow_bytes: u64,
    #[serde(flatten)]
    summary: Summary,
}

impl Bench {
    pub fn run(self) -> Result<()> {
        let (preset, settings) = self.options.one_settings()?;
        let (scene, shot) = self.options.load()?;
        let gpu = Gpu::new()?;
        let mut renderer = Renderer::new(&gpu, &scene, settings)?;
        let (motion, name) = self.motion;
        let size = shot.size;
        let film = Film::new(motion, &scene, shot, self.frames);
        let bar = output::progress("timing", film.measured.end);
        let summary = renderer.time(&film, || bar.inc(1))?;
        drop(bar);
        let report = Report {
            adapter: gpu.name(),
            size,
            scene_triangles: scene.triangle_count(),
            preset,
            motion: name,
            frames: self.frames,
            geometry_bytes: renderer.shadows.geometry_bytes(),
            shadow_bytes: renderer.shadows.shadow_bytes(),
            summary,
        };
        output::print(&report, self.options.json)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            adapter,
            size: [width, height],
            scene_triangles,
            preset,
            motion,
            frames,
            summary,
            ..
        } = self;
        writeln!(out, "{width}x{height}, {scene_triangles} triangles, on {adapter}")?;
        writeln!(out, "{preset}, {frames} frames of {motion}")?;
        for (name, spread) in [("GPU", summary.gpu_ms), ("CPU", summary.cpu_ms)] {
            match spread {
                Some(ms) => {
                    writeln!(out, "{name} ms   median {:.3}, p99 {:.3}", ms.median, ms.p99)?
                }
                None => writeln!(out, "{name} ms   this device has no timestamps")?,
            }
        }
        writeln!(out, "stages   {}", summary.stage_ms)?;
        if let Some(ms) = summary.prepass_ms {
            writeln!(out, "prepass  {:.3}, not counted above", ms.median)?;
        }
        if let Some(ms) = summary.first_frame_ms {
            writeln!(out, "start    {ms:.0} ms for the first frame")?;
        }
        writeln!(out, "a frame  {:.0} triangles, {:.0} texels", summary.triangles, summary.texels)?;
        if summary.rays > 0.0 {
            writeln!(
                out,
                "         {:.0} rays, {:.0} of them cut short",
                summary.rays, summary.rays_cut_short
            )?;
        }
        let [shadows, geometry] = [self.shadow_bytes, self.geometry_bytes].map(output::mebibytes);
        writeln!(out, "MiB      {shadows:.1} for shadows, {geometry:.1} for geometry")
    }
}
