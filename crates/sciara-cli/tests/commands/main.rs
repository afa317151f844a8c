//! The `sciara` binary, run as a user runs it. A test with no adapter fails.

mod animation;
mod bench;
mod compare;
mod folder;
mod refusals;
mod render;
mod settings;
mod viewer;
