//! The `sciara` command.

mod bench;
mod compare;
mod options;
mod output;
mod preset;
mod render;
mod setup;
mod truth;
mod view;

use std::process::ExitCode;

use clap::Parser;

/// Real-time shadows, close to ray traced, with nothing to tune.
#[derive(Parser)]
#[command(name = "sciara", version, after_help = EXAMPLES)]
enum Command {
    View(view::View),
    Render(render::Render),
    Compare(compare::Compare),
    Bench(bench::Bench),
    Preset(preset::Preset),
}

const EXAMPLES: &str = "Examples:
  sciara view
  sciara view model.glb --preset cascades --versus rays
  sciara render -o city.png
  sciara render model.glb --sun -1,2,1 --eye 4,2,6 --look-at 0,1,0 -o model.png
  sciara render model.glb --shadow-catcher -o product.png
  sciara compare model.glb -o report
  sciara compare pillars --preset all -o report
  sciara render --preset cascades --show levels -o cascades.png
  sciara preset vsm > mine.toml
  sciara bench forest --motion objects";

fn main() -> ExitCode {
    skip_display_search();
    let result = match Command::parse() {
        Command::View(command) => command.run(),
        Command::Render(command) => command.run(),
        Command::Compare(command) => command.run(),
        Command::Bench(command) => command.run(),
        Command::Preset(command) => command.run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// With no desktop session, Mesa's device-select layer prints errors as it looks for a display.
#[allow(unsafe_code)]
fn skip_display_search() {
    if std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread has started.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}
