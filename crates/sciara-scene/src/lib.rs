//! Scenes for Sciara's tools: glTF files and built-in procedural ones. CPU only.
//!
//! Y is up. Placements are f64, so a scene may lie far from the origin.

mod bounds;
pub mod builtin;
mod camera;
pub mod gltf;
mod light;
mod material;
mod motion;
mod scene;
mod script;
mod shapes;

pub use bounds::Bounds;
pub use camera::{Camera, Lens};
pub use light::{Cone, Lamp, Light, Sun};
pub use material::{AlphaMode, Material, Texture, Wrap};
pub use motion::{Motion, Path};
pub use scene::{Instance, Mesh, Scene};
pub use script::Script;
pub use shapes::Shapes;
