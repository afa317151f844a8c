//! What moves in a scene: a file's node tree and its clips, or a built-in scene's script.

pub(crate) mod clip;
pub(crate) mod rig;
mod script;
pub(crate) mod walker;

pub use script::Script;
pub(crate) use script::Shuttle;
