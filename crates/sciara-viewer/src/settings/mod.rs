//! The library's `Settings` as text and as a form. All of it follows their schema, so a new setting
//! needs no code here.

mod form;
mod power;
mod rust;
mod schema;
mod text;

pub(crate) use form::Form;
pub(crate) use power::low_power;
pub(crate) use rust::to_rust;
pub use text::{from_toml, to_toml};

use sciara::Settings;

/// The preset that these are, if any.
pub(crate) fn preset_of(settings: &Settings) -> Option<&'static str> {
    let is_it = |name: &&str| Settings::preset(name).is_ok_and(|preset| preset == *settings);
    Settings::PRESETS.iter().copied().find(is_it)
}
