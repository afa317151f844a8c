//! Bevy's side. What its shadows cost and show is found by drawing the same frames with them and
//! without.

mod app;
mod difference;
mod import;
mod laps;
mod plugin;
mod settings;
mod sweep;

pub use app::{Build, Frame, Rival};
pub use difference::{added_cost, prepass_ms, visibility};
pub use settings::Settings;
pub use sweep::lowest_error;
