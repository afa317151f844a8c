//! Measures the time and the error of Sciara's shadows and of Bevy's, side by side.

mod contest;
mod judge;
mod options;
mod report;
mod rival;
mod venue;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use sciara_render::Gpu;

use crate::contest::Contest;
use crate::options::Options;
use crate::report::Report;
use crate::venue::Venue;

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Result<()> {
    // First, so that a mistake shows before the slow work.
    let venues = Venue::all(options)?;
    let folder = &options.output;
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;

    let gpu = Gpu::new()?;
    let mut report = Report::new(gpu.name(), options);
    report.write(folder)?;
    for venue in &venues {
        report.add(Contest::new(&gpu, venue, options).run().with_context(|| venue.name.clone())?);
        // After each scene, so that an interrupted run keeps what it has measured.
        report.write(folder)?;
    }
    eprintln!("wrote peer.md, peer.json and peer.svg in {}", folder.display());
    Ok(())
}
