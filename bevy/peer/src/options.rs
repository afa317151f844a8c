//! The command line.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use sciara_scene::Motion;

/// Measure the time and the error of Sciara's shadows and of Bevy's, side by side
#[derive(clap::Parser)]
#[command(name = "sciara-peer", version)]
pub struct Options {
    /// The folder for peer.md, peer.json and peer.svg
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// A folder that holds scenes/zdm2/zdm2.glb and kits/; it adds the scenes zdm2 and town
    #[arg(long, value_name = "DIR")]
    pub assets: Option<PathBuf>,
    /// zdm2, town, or any scene that `sciara` takes [default: city, forest, and those of --assets]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub scenes: Vec<String>,
    /// The motions to time [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = motion_name())]
    motions: Vec<String>,
    /// Sciara's settings
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = sciara::Settings::PRESETS.to_vec())]
    pub preset: String,
    /// Sciara's side is the same Bevy app, with the plugin
    #[arg(long, conflicts_with_all = ["preset", "contact", "no_bevy"])]
    pub plugin: bool,
    /// Both apps have 4× MSAA, as Bevy does by default
    #[arg(long, requires = "plugin")]
    pub msaa: bool,
    /// Both sides add contact shadows, Bevy's at their defaults
    #[arg(long)]
    pub contact: bool,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = sciara_render::parse_size)]
    pub size: [u32; 2],
    /// Frames to time, after a short warm-up. Error is taken on the next one
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..=100_000))]
    pub frames: u32,
    /// About how many pixels of a frame are ray traced
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u32).range(1..))]
    pub samples: u32,
    /// Run Bevy only at its defaults, with no search for its lowest error
    #[arg(long)]
    pub no_sweep: bool,
    /// Run only Sciara
    #[arg(long)]
    pub no_bevy: bool,
    /// Time Bevy, which caches nothing, only under `camera`, and show that time for every motion
    #[arg(long)]
    pub time_bevy_once: bool,
    /// Also write the visibility that was judged, as PNG files
    #[arg(long)]
    pub pictures: bool,
}

fn motion_name() -> impl TypedValueParser<Value = String> {
    PossibleValuesParser::new(Motion::ALL.map(|(_, name)| name))
}

impl Options {
    /// The chosen motions, each with its name.
    pub fn motions(&self) -> impl Iterator<Item = (Motion, &'static str)> {
        let chosen = |name| self.motions.is_empty() || self.motions.iter().any(|it| it == name);
        Motion::ALL.into_iter().filter(move |&(_, name)| chosen(name))
    }
}
