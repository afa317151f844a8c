//! The textures that a frame is drawn into.

use wgpu::{TextureFormat, TextureUsages};

use crate::gpu::texture_2d;
use crate::{Error, Gpu, Show};

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

pub struct Targets {
    pub size: [u32; 2],
    pub depth: wgpu::TextureView,
    pub output: wgpu::TextureView,
    /// A second output, once a frame has been judged.
    pub judged: Option<wgpu::TextureView>,
}

impl Targets {
    /// `format` must have four bytes for each pixel.
    pub fn new(gpu: &Gpu, size: [u32; 2], format: TextureFormat) -> Result<Self, Error> {
        let limit = gpu.device.limits().max_texture_dimension_2d;
        if size.iter().any(|side| !(1..=limit).contains(side)) {
            return Err(Error::Size { size, limit });
        }
        let [depth, output] = [DEPTH_FORMAT, format].map(|format| gpu.target(size, format));
        Ok(Self { size, depth, output, judged: None })
    }

    pub fn add_judged(&mut self, gpu: &Gpu) {
        self.judged.get_or_insert_with(|| gpu.target(self.size, Show::Judged.format()));
    }

    pub fn output_for(&self, show: Show) -> &wgpu::TextureView {
        self.judged.as_ref().filter(|_| show == Show::Judged).unwrap_or(&self.output)
    }
}

impl Gpu {
    /// A texture to draw into, and then to read.
    pub fn target(&self, size: [u32; 2], format: TextureFormat) -> wgpu::TextureView {
        let mut usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        usage.set(TextureUsages::COPY_SRC, format.has_color_aspect());
        let texture = self.device.create_texture(&texture_2d(size, 1, format, usage));
        texture.create_view(&Default::default())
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
