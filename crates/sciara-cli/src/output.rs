//! Files, progress and text.

use std::io::{Cursor, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use image::{DynamicImage, ImageBuffer, Luma};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A file that appears whole or not at all.
pub struct WholeFile(PathBuf);

impl WholeFile {
    /// Finds out at once whether the file can be written, before any slow work.
    pub fn new(path: &Path, extension: &str) -> Result<Self> {
        let is_right = path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
        ensure!(
            is_right && !path.is_dir(),
            "cannot write {}: name a file that ends in .{extension}",
            path.display()
        );
        let file = Self(path.into());
        file.temporary()?;
        Ok(file)
    }

    pub fn write_png(&self, picture: impl Into<DynamicImage>) -> Result<()> {
        let mut bytes = Cursor::new(Vec::new());
        picture.into().write_to(&mut bytes, image::ImageFormat::Png)?;
        self.write(bytes.get_ref())
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let mut temporary = self.temporary()?;
        let write = || -> Result<()> {
            temporary.write_all(bytes)?;
            temporary.persist(&self.0)?;
            Ok(())
        };
        write().with_context(|| format!("cannot write {}", self.0.display()))
    }

    fn temporary(&self) -> Result<tempfile::NamedTempFile> {
        // Made like any other file, since a temporary one's permissions would be private.
        let create = |path: &Path| std::fs::File::create_new(path);
        let folder = self.0.parent().unwrap_or(&self.0);
        tempfile::Builder::new().make_in(folder, create).map_err(|error| {
            let missing = error.kind() == std::io::ErrorKind::NotFound;
            anyhow::anyhow!(
                "cannot write {}: {}; choose a folder that exists and is writable",
                self.0.display(),
                if missing { "its folder is missing".into() } else { error.kind().to_string() }
            )
        })
    }
}

/// Values in 0..1 as 16-bit linear grey.
pub fn grey([width, height]: [u32; 2], values: &[f32]) -> ImageBuffer<Luma<u16>, Vec<u16>> {
    let level = |x, y| (values[(y * width + x) as usize] * 65535.0).round() as u16;
    ImageBuffer::from_fn(width, height, |x, y| Luma([level(x, y)]))
}

/// A bar on a terminal's standard error, which goes when it is dropped.
pub fn progress(what: &str, steps: u32) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left");
    let bar =
        ProgressBar::new(steps.into()).with_style(style.unwrap_or(ProgressStyle::default_bar()));
    bar.with_message(what.to_owned()).with_finish(ProgressFinish::AndClear)
}

/// The same for slow work, which is also announced when standard error is a log.
pub fn slow_progress(what: &str, steps: u32) -> ProgressBar {
    if !std::io::stderr().is_terminal() {
        eprintln!("{what}...");
    }
    progress(what, steps)
}

/// Prints a command's result, as JSON or for people.
pub fn print(report: &(impl serde::Serialize + std::fmt::Display), json: bool) -> Result<()> {
    print_text(&if json { serde_json::to_string_pretty(report)? } else { report.to_string() })
}

pub fn print_text(text: &str) -> Result<()> {
    writeln!(std::io::stdout(), "{}", text.trim_end()).context("cannot write to standard output")
}

pub fn mebibytes(bytes: u64) -> f64 {
    bytes as f64 / f64::from(1 << 20)
}

/// Says so if any ray of the last frame reached its bound.
pub fn warn_of_short_rays(renderer: &sciara_render::Renderer) -> Result<()> {
    let count = renderer.shadows.stats(renderer.view)?.map_or(0, |stats| stats.rays_cut_short);
    if count > 0 {
        eprintln!(
            "warning: {count} rays met thousands of overlapping triangles, and count as blocked; shadows there may be too dark"
        );
    }
    Ok(())
}
