//! The Rust side of `frame.wgsl` and `plan.wgsl`. A test holds the two together.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, IVec3, Vec2, Vec3};

pub const MAX_SUNS: usize = 4;
pub const LEVELS_PER_SUN: usize = 32;
pub const MAX_LEVELS: usize = MAX_SUNS * LEVELS_PER_SUN;
pub const FINER_LEVELS: i32 = 3;
pub const WINDOW_PAGES: u32 = 64;
pub const PAGE_TEXELS: u32 = 128;
pub const TILE_TEXELS: u32 = 8;
/// 16-byte words for each page of the pool.
pub const SLOT_WORDS: u32 = PAGE_TEXELS.pow(2) / 4 + (PAGE_TEXELS / TILE_TEXELS).pow(2);
/// The radius, in texels, that the filter reaches.
pub const WIDEST_PENUMBRA: f64 = 6.0;
pub const PRIORITIES: usize = 1024;
pub const LEVEL_BYTES: usize = 64;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct GpuSun {
    pub towards: Vec3,
    pub spread: f32,
    pub exit: Vec3,
    pub top: f32,
    pub exit_per_unit: Vec3,
    pub first_exponent: i32,
    pub first_level: i32,
    pub top_level: i32,
    pub end_level: i32,
    pub padding: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct GpuFrame {
    pub local_from_clip: [[f32; 4]; 4],
    pub clip_from_local: [[f32; 4]; 4],
    pub pixel_steps: [[f32; 4]; 2],
    pub texel_from_local: [f32; 4],
    pub local_from_shading: Vec3,
    pub texel_per_distance: f32,
    pub cell: IVec3,
    pub caster_count: u32,
    pub fraction: Vec3,
    pub slot_count: u32,
    pub forward: Vec3,
    pub texels_per_depth: f32,
    pub corner: [u32; 2],
    pub size: [u32; 2],
    pub depth_step: f32,
    pub edit: u32,
    pub backing_count: u32,
    pub stamp: u32,
    pub most_new_pages: u32,
    pub perspective: u32,
    pub draw_rounds: u32,
    pub padding: u32,
    pub suns: [GpuSun; MAX_SUNS],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct GpuLevelPlan {
    pub level_from_local: [[f32; 4]; 3],
    pub centre: Vec3,
    pub epoch: u32,
    pub focus_step: Vec3,
    pub depth_served: f32,
    pub base_page: IVec2,
    pub focus_range: Vec2,
    pub volume: [f32; 4],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct GpuPlan {
    pub levels: [GpuLevelPlan; MAX_LEVELS],
}
