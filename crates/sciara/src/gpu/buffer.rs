//! A GPU buffer that is made again when its size changes.

use wgpu::BufferUsages as Usages;

/// The largest storage buffer that one binding of this device reaches.
pub fn most_bindable_bytes(device: &wgpu::Device) -> u64 {
    let limits = device.limits();
    limits.max_storage_buffer_binding_size.min(limits.max_buffer_size)
}

/// Usable as any kind of binding, so that one stage can write what the next reads as a uniform.
pub struct Buffer {
    label: &'static str,
    raw: wgpu::Buffer,
}

impl Buffer {
    pub fn new(device: &wgpu::Device, label: &'static str, size: u64) -> Self {
        let copy = Usages::COPY_SRC | Usages::COPY_DST;
        let raw = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage: Usages::STORAGE | Usages::UNIFORM | Usages::INDIRECT | copy,
            mapped_at_creation: false,
        });
        Self { label, raw }
    }

    pub fn holding(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        label: &'static str,
        bytes: &[u8],
    ) -> Self {
        let buffer = Self::new(device, label, bytes.len() as u64);
        queue.write_buffer(&buffer, 0, bytes);
        buffer
    }

    /// A placeholder, to be sized before use.
    pub fn empty(device: &wgpu::Device, label: &'static str) -> Self {
        Self::new(device, label, 0)
    }

    /// The bytes of them all.
    pub fn total<const N: usize>(buffers: [&Self; N]) -> u64 {
        buffers.iter().map(|buffer| buffer.size()).sum()
    }

    /// Replaces it with one of the same size.
    pub fn renew(&mut self, device: &wgpu::Device) {
        *self = Self::new(device, self.label, self.raw.size());
    }

    /// Returns whether the buffer is new, and so holds zeros.
    pub fn resize(&mut self, device: &wgpu::Device, size: u64) -> bool {
        let differs = self.raw.size() != size;
        if differs {
            *self = Self::new(device, self.label, size);
        }
        differs
    }

    /// Makes room for at least `size` bytes, with some to spare when it has to grow again.
    /// Returns whether the buffer is new.
    pub fn reserve(&mut self, device: &wgpu::Device, size: u64) -> bool {
        self.raw.size() < size && {
            let roomy = (self.raw.size() / 2 * 3).min(most_bindable_bytes(device));
            self.resize(device, size.max(roomy / 256 * 256))
        }
    }
}

impl std::ops::Deref for Buffer {
    type Target = wgpu::Buffer;

    fn deref(&self) -> &wgpu::Buffer {
        &self.raw
    }
}
