//! Real-time shadows for any wgpu renderer: close to ray traced, with nothing to tune.
//!
//! Give [`Shadows`] your meshes and lights, call [`Shadows::render`] after the depth prepass, and
//! call one function in your shader.
//!
//! ```no_run
//! # use sciara::{Camera, Light, MeshData, Settings, Shadows, wgpu};
//! # fn host(device: &wgpu::Device, queue: &wgpu::Queue, encoder: &mut wgpu::CommandEncoder,
//! #     pass: &mut wgpu::RenderPass, positions: &[[f32; 3]], indices: &[u32], pose: [[f64; 4]; 4],
//! #     camera: Camera, depth: wgpu::TextureView) -> Result<(), sciara::Error> {
//! let mut shadows = Shadows::new(device, Settings::default())?;
//! let mesh = shadows.add_mesh(&MeshData::new(positions, indices))?;
//! let car = shadows.add_caster(mesh, pose)?;
//! let sun = shadows.add_light(Light::sun([1.0, 2.0, 1.0]))?;
//! let view = shadows.add_view();
//!
//! // Every frame, after the depth prepass:
//! shadows.set_transform(car, pose)?;
//! shadows.render(queue, encoder, view, &camera, Some(&depth))?;
//! pass.set_bind_group(3, shadows.bind_group(view)?, &[]);
//! # Ok(()) }
//! ```
//!
//! ```wgsl
//! let lit = sciara_visibility(light, position, geometric_normal, frag_coord);
//! ```
//!
//! The library never submits, polls or blocks, and it finds out for itself what has changed.
//!
//! # Units
//!
//! Positions, widths, depths, ranges and radii are in *world units*: whichever one unit of length
//! your transforms use. Only some defaults of the classic layouts take that to be a metre. Any
//! other unit is in the item's name or its description. Matrices are arrays of columns.
//!
//! # Features
//!
//! | Feature | Effect |
//! | --- | --- |
//! | `wgpu-30`, the default | Builds on wgpu 30 |
//! | `wgpu-31` | Builds on wgpu 31, even if `wgpu-30` is on too |
//! | `backends` | Turns on wgpu's Vulkan, Metal and DX12, if you reach wgpu only through this crate |
//! | `serde` | Reads and writes [`Settings`] |
//! | `schema` | Describes them as a JSON schema |

// Only here does `extern crate` give a name to every module.
cfg_select! {
    feature = "wgpu-31" => {
        extern crate naga_31 as naga;
        pub extern crate wgpu_31 as wgpu;
    }
    feature = "wgpu-30" => {
        extern crate naga_30 as naga;
        pub extern crate wgpu_30 as wgpu;
    }
    _ => {
        compile_error!("sciara needs a version of wgpu: turn on its feature `wgpu-30` or `wgpu-31`");
        // These fail once each. Without them, hundreds of errors would bury that message.
        extern crate naga;
        pub extern crate wgpu;
    }
}

mod cache;
mod camera;
mod casters;
mod cull;
mod debug;
mod draw;
mod error;
mod filter;
mod gpu;
mod handle;
mod inputs;
mod layout;
mod light;
mod lights;
mod lookup;
mod mask;
mod packed;
mod refine;
mod settings;
mod shadows;
mod stats;
mod technique;
mod view;
mod wgpu_version;

pub use camera::{Camera, DepthOrder};
pub use casters::{
    AlphaImage, ColorImage, Cutout, Detail, Effect, MeshData, Pose, PreparedMesh, SectionPlane,
    Translucency,
};
pub use debug::{DebugView, Overlay};
pub use draw::Faces;
pub use error::Error;
pub use filter::{
    Bias, Comparison, Esm, Evsm, Filter, ManualBias, MomentMap, Msm, Pattern, Pcf, Pcss, Vsm,
};
pub use handle::{CasterId, EffectId, ImageId, LightId, MeshId, ViewId};
pub use layout::Layout;
pub use layout::lamps::{Lamp, Lamps};
pub use layout::maps::{Cascades, Fit, FixedBox, Follow, Pick, Sdsm, Volume};
pub use layout::pages::Pages;
pub use light::Light;
pub use lookup::ShaderKey;
pub use refine::{Hardware, Rays, Refine};
pub use settings::Settings;
pub use shadows::Shadows;
pub use shadows::canvas::Canvas;
pub use stats::{Stage, Stats};

#[cfg(test)]
mod shader_tests;
