//! The `sciara` command.

mod bench;
mod compare;
mod examples;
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
#[command(name = "sciara", version, after_help = examples::of(""))]
enum Command {
    #[command(after_help = examples::of("view"))]
    View(view::View),
    #[command(after_help = examples::of("render"))]
    Render(render::Render),
    #[command(after_help = examples::of("compare"))]
    Compare(compare::Compare),
    #[command(after_help = examples::of("bench"))]
    Bench(bench::Bench),
    #[command(after_help = examples::of("preset"))]
    Preset(preset::Preset),
}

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
