//! Files, progress and text.

use std::io::{BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use image::{DynamicImage, ImageBuffer, Luma};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A PNG file that appears whole or not at all.
pub struct PngFile(PathBuf);

impl PngFile {
    /// Finds out at once whether the file can be written, before any slow work.
    pub fn new(path: &Path) -> Result<Self> {
        let is_png =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
        ensure!(
            is_png && !path.is_dir(),
            "cannot write {}: name a file that ends in .png",
            path.display()
        );
        let file = Self(path.into());
        file.temporary()?;
        Ok(file)
    }

    pub fn write(&self, picture: impl Into<DynamicImage>) -> Result<()> {
        let mut temporary = self.temporary()?;
        let write = || -> Result<()> {
            let mut writer = BufWriter::new(temporary.as_file_mut());
            picture.into().write_to(&mut writer, image::ImageFormat::Png)?;
            writer.into_inner().map_err(|error| error.into_error())?;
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
    let text = if json { serde_json::to_string_pretty(report)? } else { report.to_string() };
    writeln!(std::io::stdout(), "{}", text.trim_end()).context("cannot write to standard output")
}

pub fn mebibytes(bytes: u64) -> f64 {
    bytes as f64 / f64::from(1 << 20)
}
