//! `sciara preset`: settings as TOML, with the comments that the library's schema has.

use anyhow::Result;
use sciara::Settings;
use sciara_viewer::settings;

use crate::output;

/// Print a preset as a commented file, to edit and pass to --settings
#[derive(clap::Args)]
pub struct Preset {
    /// Which one
    #[arg(default_value = "auto", value_parser = Settings::PRESETS.to_vec())]
    name: String,
}

impl Preset {
    pub fn run(self) -> Result<()> {
        let title = format!("Sciara's `{}` preset", self.name);
        output::print_text(&settings::to_toml(&title, &Settings::preset(&self.name)?)?)
    }
}
