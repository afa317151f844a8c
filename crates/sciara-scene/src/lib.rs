//! Scenes for Sciara's tools: glTF files and built-in procedural ones. CPU only.
//!
//! Y is up. Placements are f64, so a scene may lie far from the origin.

mod animation;
mod bounds;
pub mod builtin;
mod camera;
pub mod drive;
mod filter;
mod framing;
pub mod gltf;
mod light;
mod material;
mod motion;
mod pose;
mod scene;
mod shapes;
mod texture;
mod weather;

pub use animation::Script;
pub use bounds::Bounds;
pub use camera::{Camera, Lens};
pub use filter::Filter;
pub use light::{Cone, Lamp, Light, Sun};
pub use material::{AlphaMode, Material};
pub use motion::{Motion, Path};
pub use pose::{Influence, Morph, Pose, Reach};
pub use scene::{Instance, Mesh, Role, Scene};
pub use shapes::Shapes;
pub use texture::{Texture, Wrap, linear_from_srgb, srgb_from_linear};
pub use weather::Weather;
