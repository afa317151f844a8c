//! The glTF reader, on files that the tests write.

mod animation;
mod compression;
mod containers;
mod document;
mod geometry;
mod inventory;
mod limits;
mod materials;
mod mutations;
mod nodes;
mod refusals;
