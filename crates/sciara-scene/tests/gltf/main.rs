//! The glTF reader, on files that the tests write.

mod containers;
mod document;
mod geometry;
mod materials;
mod mutations;
mod nodes;
mod refusals;
