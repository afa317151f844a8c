//! The library against ray tracing, on WebGPU's default limits with no optional feature.
//!
//! A test with no adapter fails. Lengths are metres, and settings are the defaults unless named.
//!
//! `SCIARA_FEATURES=all` gives the device every feature that the library can use. `SCIARA_SEED`, a
//! number, varies the gallery's scenes and the stress, and shifts every other test's camera a little.

mod bias;
mod budget;
mod cache;
mod cameras;
mod casters;
mod detail;
mod drive;
mod gallery;
mod host;
mod kinds;
mod lamps;
mod motion;
mod packed;
mod raster;
mod receivers;
mod refine;
mod refusals;
mod rig;
mod scale;
mod scenes;
mod softness;
mod stress;
mod techniques;
mod thin;
