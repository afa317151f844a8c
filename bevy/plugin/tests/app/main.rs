//! The plugin in whole Bevy apps with no window, judged by their pictures.
//!
//! A test with no adapter fails. Each app compiles Bevy's shaders, so a test takes one through many cases.

mod cameras;
mod casters;
mod fallback;
mod lights;
mod stage;
