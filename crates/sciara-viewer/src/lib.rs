//! The interactive viewer, for the desktop and the browser. Like the renderer under it, it uses only
//! the public API of the `sciara` library.

mod app;
#[cfg(target_family = "wasm")]
mod browser;
mod choices;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod errands;
mod keys;
mod overlay;
mod panel;
mod screen;
pub mod settings;
mod stage;

#[cfg(target_family = "wasm")]
use browser as platform;
#[cfg(not(target_family = "wasm"))]
use desktop as platform;

pub use choices::{Choices, View};
#[cfg(not(target_family = "wasm"))]
pub use desktop::{Outcome, run};
pub use stage::Stage;
