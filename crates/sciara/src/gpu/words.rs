//! An array of `vec4u`s in a texture, row after row. One binding reaches far more of it than of a buffer.

use super::Layers;
use super::mirror::Storage;

/// `WORDS_PER_ROW` in `words.wgsl`.
pub const WORDS_PER_ROW: usize = 8192;
const WORD_BYTES: usize = 16;
const ROW_BYTES: usize = WORDS_PER_ROW * WORD_BYTES;

pub const WORDS_WGSL: &str = include_str!("words.wgsl");

pub struct WordTexture {
    label: &'static str,
    pub view: wgpu::TextureView,
}

impl WordTexture {
    pub fn new(device: &wgpu::Device, label: &'static str) -> Self {
        Self::of_rows(device, label, 1)
    }

    /// The most that one holds on this device.
    pub fn most_words(device: &wgpu::Device) -> u32 {
        device.limits().max_texture_dimension_2d.min(1 << 15) * WORDS_PER_ROW as u32
    }

    fn of_rows(device: &wgpu::Device, label: &'static str, rows: u32) -> Self {
        let usage = wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::COPY_DST;
        let (size, format) = ([WORDS_PER_ROW as u32, rows, 1], wgpu::TextureFormat::Rgba32Uint);
        Self { label, view: Layers::new(device, label, size, 1, format, usage).layer(0) }
    }
}

impl Storage for WordTexture {
    fn bytes(&self) -> u64 {
        u64::from(self.view.texture().height()) * ROW_BYTES as u64
    }

    fn renew(&mut self, device: &wgpu::Device, bytes: u64) {
        let (old, needed) = (self.view.texture().height(), bytes.div_ceil(ROW_BYTES as u64) as u32);
        let roomy = (old * 3 / 2).min(Self::most_words(device) / WORDS_PER_ROW as u32);
        *self =
            Self::of_rows(device, self.label, if needed > old { needed.max(roomy) } else { old });
    }

    fn write(&self, queue: &wgpu::Queue, mut offset: usize, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            let (row, column) = (offset / ROW_BYTES, offset % ROW_BYTES);
            let width = bytes.len().min(ROW_BYTES - column);
            // Few enough that the staging buffer is within any device's limit.
            let rows = if width == ROW_BYTES { (bytes.len() / ROW_BYTES).min(256) } else { 1 };
            let origin = wgpu::Origin3d { x: (column / WORD_BYTES) as u32, y: row as u32, z: 0 };
            let (written, rest) = bytes.split_at(width * rows);
            queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..self.view.texture().as_image_copy() },
                written,
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(width as u32),
                    ..Default::default()
                },
                wgpu::Extent3d {
                    width: (width / WORD_BYTES) as u32,
                    height: rows as u32,
                    ..Default::default()
                },
            );
            (offset, bytes) = (offset + written.len(), rest);
        }
    }
}
