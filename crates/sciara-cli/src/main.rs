//! The `sciara` command.

mod bench;
mod compare;
mod options;
mod output;
mod render;
mod setup;

use std::process::ExitCode;

use clap::Parser;

/// Real-time shadows, close to ray traced, with nothing to tune.
#[derive(Parser)]
#[command(name = "sciara", version, after_help = EXAMPLES)]
enum Command {
    Render(render::Render),
    Compare(compare::Compare),
    Bench(bench::Bench),
}

const EXAMPLES: &str = "Examples:
  sciara render -o city.png
  sciara render model.glb --sun -1,2,1 --eye 4,2,6 --look-at 0,1,0 -o model.png
  sciara compare model.glb -o report
  sciara bench forest --motion objects";

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Render(command) => command.run(),
        Command::Compare(command) => command.run(),
        Command::Bench(command) => command.run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
