//! The caster store: meshes in clusters, images, and the casters that place them.
//!
//! The library keeps its own copy of the geometry, because caching and cluster culling need bounds
//! and need to know what has changed.

mod alpha;
mod bounds;
mod cluster;
mod detail;
pub(crate) mod effect;
mod heap;
mod mesh;
mod meshes;
mod placement;
pub(crate) mod pose;
mod prepared;
mod records;
pub(crate) mod sections;
mod store;
pub(crate) mod translucent;
pub(crate) mod trees;

pub use alpha::{AlphaImage, ColorImage};
pub(crate) use bounds::Bounds;
pub use effect::Effect;
pub use mesh::{Cutout, Detail, MeshData};
pub(crate) use placement::{MAX_COORDINATE, checked_transform, split_position};
pub use pose::Pose;
pub use prepared::PreparedMesh;
pub use sections::SectionPlane;
pub(crate) use store::Casters;
pub use translucent::Translucency;
#[cfg(test)]
pub(crate) use {
    placement::{FULL_DETAIL, GpuCaster, HAS_CUSTOM, POSED, SIDE_SHIFT, TRANSLUCENT},
    prepared::LAST_VERTEX,
};

/// The layout of the store's two parts, `casters` and `geometry`.
pub(crate) const WGSL: &str = concat!(
    include_str!("../gpu/words.wgsl"),
    include_str!("../gpu/hash.wgsl"),
    include_str!("nodes.wgsl"),
    include_str!("casters.wgsl"),
    include_str!("effect/record.wgsl"),
    include_str!("sections/sections.wgsl"),
);
/// Their triangles as they cast, with their holes.
pub(crate) const SHAPE_WGSL: &str = concat!(
    include_str!("alpha.wgsl"),
    include_str!("effect/api.wgsl"),
    include_str!("shape.wgsl")
);

/// The most triangles in a cluster.
pub(crate) const CLUSTER_TRIANGLES: usize = 64;
/// A mover that has rested for this many edits is still again.
pub(crate) const REST_EDITS: u32 = 64;
/// The most clusters that are culled as one job.
pub(crate) const JOB_CLUSTERS: u32 = 32;
