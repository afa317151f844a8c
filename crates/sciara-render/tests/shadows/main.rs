//! The library against ray tracing, on WebGPU's default limits with no optional feature.
//!
//! A test with no adapter fails. Lengths are metres, and settings are the defaults unless named.

mod bias;
mod budget;
mod cache;
mod cameras;
mod casters;
mod detail;
mod drive;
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
mod techniques;
mod thin;
