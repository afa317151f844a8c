//! Procedural scenes, the same on every run.

mod buildings;
mod city;
mod forest;
mod kit;
mod street;
mod trees;

pub use city::city;
pub use forest::forest;

use crate::Scene;

/// The names that [`named`] knows.
pub const NAMES: [&str; 3] = ["city", "city-large", "forest"];

/// The built-in scene of this name.
pub fn named(name: &str) -> Option<Scene> {
    match name {
        "city" => Some(city(3)),
        "city-large" => Some(city(11)),
        "forest" => Some(forest()),
        _ => None,
    }
}
