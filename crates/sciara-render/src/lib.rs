//! A forward renderer for `sciara-scene`'s scenes. It is a host like any other: it uses only the
//! public API of the `sciara` library.

mod casters;
mod catcher;
mod error;
mod film;
mod gpu;
mod lamps;
mod lighting;
mod materials;
mod meshes;
mod passes;
mod pictures;
mod posing;
mod projection;
mod renderer;
mod stopwatch;
mod targets;
mod timing;
mod weather;

pub use catcher::Catcher;
pub use error::Error;
pub use film::Film;
pub use gpu::Gpu;
pub use lighting::Lighting;
pub use passes::Show;
pub use renderer::{Cost, Renderer, Sample, Shot};
pub use stopwatch::Stopwatch;
pub use targets::parse_size;
pub use timing::{Measured, Spread, StageMedians, Summary};
