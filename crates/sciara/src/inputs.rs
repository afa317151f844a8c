//! What one frame of one view is made from.

use crate::casters::Casters;
use crate::pool_size::PoolSize;
use crate::{Camera, Light, Pages};

pub struct Inputs<'a> {
    pub camera: &'a Camera,
    pub depth: Option<&'a wgpu::TextureView>,
    pub casters: &'a Casters,
    /// By light index.
    pub suns: &'a [Option<Light>],
    pub pages: Pages,
    pub pool: PoolSize,
    pub most_new_pages: u32,
    pub draw_rounds: u32,
}
