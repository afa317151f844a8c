//! The caster store: meshes in clusters, alpha images, and the casters that place them.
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

pub use alpha::AlphaImage;
pub(crate) use bounds::Bounds;
pub use effect::Effect;
pub use mesh::{Cutout, Detail, MeshData};
pub(crate) use placement::{MAX_COORDINATE, checked_transform, split_position};
pub use pose::Pose;
pub use prepared::PreparedMesh;
pub use sections::SectionPlane;
pub(crate) use store::Casters;
#[cfg(test)]
pub(crate) use {
    placement::{FULL_DETAIL, GpuCaster, HAS_CUSTOM, POSED},
    prepared::LAST_VERTEX,
};

/// The layout of the store's two parts, `casters` and `geometry`.
pub(crate) const WGSL: &str = concat!(
    include_str!("../gpu/words.wgsl"),
    include_str!("nodes.wgsl"),
    include_str!("casters.wgsl"),
    include_str!("effect/record.wgsl"),
    include_str!("sections/sections.wgsl"),
);
/// `alpha_at`, which reads an alpha image.
pub(crate) const ALPHA_WGSL: &str = include_str!("alpha.wgsl");

/// The most triangles in a cluster.
pub(crate) const CLUSTER_TRIANGLES: usize = 64;
/// A mover that has rested for this many edits is still again.
pub(crate) const REST_EDITS: u32 = 64;
/// The most clusters that are culled as one job.
pub(crate) const JOB_CLUSTERS: u32 = 32;
