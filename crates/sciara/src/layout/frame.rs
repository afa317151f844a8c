//! What every layout hands to the later stages: the Rust side of `frame.wgsl` and `levels.wgsl`.

use std::ops::Range;

use bytemuck::{Pod, Zeroable, bytes_of};
use glam::{IVec2, IVec3, Vec3};

use super::lamps::{GpuLamp, MAX_LAMPS};
use super::outlook::Outlook;
use crate::Light;
use crate::gpu::Buffer;

pub const MAX_SUNS: usize = 4;
pub const LEVELS_PER_SUN: usize = 32;
pub const MAX_LEVELS: usize = MAX_SUNS * LEVELS_PER_SUN;
/// Pages across a level's window, unless a map needs more.
pub const WINDOW_PAGES: u32 = 64;
pub const PAGE_TEXELS: u32 = 128;
pub const TILE_TEXELS: u32 = 8;
/// 16-byte words for each page of the pool.
pub const SLOT_WORDS: u32 = PAGE_TEXELS.pow(2) / 4 + (PAGE_TEXELS / TILE_TEXELS).pow(2);

/// What `levels.wgsl` needs before it.
pub fn window_wgsl(window_pages: u32) -> String {
    format!("const SCIARA_WINDOW_PAGES = {window_pages}i;\n")
}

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
    pub strength: f32,
}

impl GpuSun {
    /// All but what only virtual pages have.
    pub fn new(light: &Light, outlook: &Outlook, levels: Range<i32>) -> Self {
        let (towards, casters) = (light.towards(), outlook.casters);
        Self {
            towards: towards.as_vec3(),
            spread: light.spread() as f32,
            top: (towards.dot(casters.centre()) + towards.abs().dot(casters.size()) / 2.0) as f32,
            first_level: levels.start,
            end_level: levels.end,
            strength: light.strength() as f32,
            ..Self::zeroed()
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct GpuLevel {
    pub level_from_local: [[f32; 4]; 3],
    pub first_page: IVec2,
    pub epoch: u32,
    pub focus_height: f32,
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
    pub casting_side: f32,
    pub tuning: [f32; 4],
    pub receiver_constant: f32,
    pub receiver_slope: f32,
    pub normal_offset: f32,
    pub caster_constant: f32,
    pub caster_slope: f32,
    pub lamp_count: u32,
    pub finer_levels: u32,
    pub rays_per_pixel: u32,
    pub has_rays: u32,
    pub padding: [u32; 3],
    pub caster_masks: [u32; MAX_SUNS],
    pub suns: [GpuSun; MAX_SUNS],
}

/// A view's frame and levels on the GPU.
pub struct Frame {
    uploaded: GpuFrame,
    pub uniform: Buffer,
    pub levels: Buffer,
    lamps: Option<Buffer>,
}

impl Frame {
    pub fn new(device: &wgpu::Device) -> Self {
        let levels_bytes = size_of::<[GpuLevel; MAX_LEVELS]>() as u64;
        Self {
            uploaded: GpuFrame::zeroed(),
            uniform: Buffer::new(device, "sciara frame", size_of::<GpuFrame>() as u64),
            levels: Buffer::new(device, "sciara levels", levels_bytes),
            lamps: None,
        }
    }

    /// One whose only level is the atlas, as it lies in its texture.
    pub fn for_lamps(device: &wgpu::Device) -> Self {
        let bytes = size_of::<[GpuLamp; MAX_LAMPS]>() as u64;
        Self { lamps: Some(Buffer::new(device, "sciara lamps", bytes)), ..Self::new(device) }
    }

    pub fn is_of_lamps(&self) -> bool {
        self.lamps.is_some()
    }

    /// What casters are projected by: the levels, or the lamps.
    pub fn views(&self) -> &Buffer {
        self.lamps.as_ref().unwrap_or(&self.levels)
    }

    /// Gives the frame a new stamp if its layout's plan, or anything but the casters, has changed.
    pub fn upload(&mut self, queue: &wgpu::Queue, mut frame: GpuFrame, plan_changed: bool) {
        let old = &self.uploaded;
        frame.stamp = old.stamp;
        if plan_changed || bytes_of(&GpuFrame { edit: old.edit, ..frame }) != bytes_of(old) {
            frame.stamp = frame.stamp.wrapping_add(1);
        }
        if bytes_of(&frame) != bytes_of(old) {
            queue.write_buffer(&self.uniform, 0, bytes_of(&frame));
        }
        self.uploaded = frame;
    }

    /// The pixels of the depth buffer's viewport.
    pub fn size(&self) -> [u32; 2] {
        self.uploaded.size
    }

    pub fn draw_rounds(&self) -> u32 {
        self.uploaded.draw_rounds
    }

    /// Changes when anything in it does, or any caster.
    pub fn version(&self) -> [u32; 2] {
        [self.uploaded.stamp, self.uploaded.edit]
    }

    pub fn bytes(&self) -> u64 {
        self.uniform.size()
            + self.levels.size()
            + self.lamps.as_ref().map_or(0, |lamps| lamps.size())
    }
}
