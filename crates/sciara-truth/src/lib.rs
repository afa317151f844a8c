//! Ray-traced visibility on the CPU, and the error of a picture against it.
//!
//! This crate is the judge, so it shares no shadow logic with the library.

mod bvh;
mod contact;
mod emitter;
mod material;
mod metric;
mod picture;
mod tracer;

pub use metric::Score;
pub use picture::{DEFAULT_RAYS, Pixel, Truth};
pub use tracer::{Surface, Tracer};
