//! The textures that a frame is drawn into.

use wgpu::{TextureFormat, TextureUsages};

use crate::gpu::texture_2d;
use crate::{Error, Gpu};

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

pub struct Targets {
    pub size: [u32; 2],
    pub depth: wgpu::TextureView,
    pub output: wgpu::TextureView,
}

impl Targets {
    /// `format` must have four bytes for each pixel.
    pub fn new(gpu: &Gpu, size: [u32; 2], format: TextureFormat) -> Result<Self, Error> {
        let limit = gpu.device.limits().max_texture_dimension_2d;
        if size.iter().any(|side| !(1..=limit).contains(side)) {
            return Err(Error::Size { size, limit });
        }
        let target = |format, usage| {
            let descriptor = texture_2d(size, 1, format, usage | TextureUsages::RENDER_ATTACHMENT);
            gpu.device.create_texture(&descriptor).create_view(&Default::default())
        };
        let depth = target(DEPTH_FORMAT, TextureUsages::TEXTURE_BINDING);
        Ok(Self { size, depth, output: target(format, TextureUsages::COPY_SRC) })
    }
}

/// Reads a picture's size, as in `1920x1080`.
pub fn parse_size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or("give a width and a height above 0, such as 1920x1080")
}
