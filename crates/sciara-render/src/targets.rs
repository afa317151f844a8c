//! The textures that a frame is drawn into, and reading them back.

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

    /// The output's pixels, row by row.
    pub fn read<T: bytemuck::Pod>(&self, gpu: &Gpu) -> Result<Vec<T>, Error> {
        let ([width, height], texture) = (self.size, self.output.texture());
        let row_bytes = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let padded: Vec<T> =
            gpu.read(u64::from(row_bytes) * u64::from(height), |encoder, buffer| {
                let layout = wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(row_bytes),
                    ..Default::default()
                };
                let destination = wgpu::TexelCopyBufferInfo { buffer, layout };
                encoder.copy_texture_to_buffer(
                    texture.as_image_copy(),
                    destination,
                    texture.size(),
                );
            })?;
        Ok(padded
            .chunks(row_bytes as usize / 4)
            .flat_map(|row| &row[..width as usize])
            .copied()
            .collect())
    }
}
