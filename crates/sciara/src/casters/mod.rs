//! The caster store: meshes in clusters, alpha images, and the casters that place them.
//!
//! The library keeps its own copy of the geometry, because caching and cluster culling need bounds
//! and need to know what has changed.

mod alpha;
mod bounds;
mod cluster;
mod detail;
mod heap;
mod mesh;
mod placement;
mod records;
mod store;

pub use alpha::AlphaImage;
pub(crate) use bounds::Bounds;
pub use mesh::{Cutout, MeshData, PreparedMesh};
#[cfg(test)]
pub(crate) use placement::GpuCaster;
pub(crate) use placement::{MAX_COORDINATE, checked_transform, split_position};
pub(crate) use store::Casters;

/// The layout of the store's two buffers, `casters` and `geometry`.
pub(crate) const WGSL: &str = include_str!("casters.wgsl");
/// `alpha_at`, which reads an alpha image.
pub(crate) const ALPHA_WGSL: &str = include_str!("alpha.wgsl");

/// The most triangles in a cluster.
pub(crate) const CLUSTER_TRIANGLES: usize = 64;
/// A mover that has rested for this many edits is still again.
pub(crate) const REST_EDITS: u32 = 64;
/// The most clusters that are culled as one job.
pub(crate) const JOB_CLUSTERS: u32 = 32;
