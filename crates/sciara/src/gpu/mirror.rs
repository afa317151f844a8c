//! An array with a copy on the GPU.

use bytemuck::Pod;

use super::Buffer;

/// What holds the copy.
pub trait Storage {
    fn bytes(&self) -> u64;
    /// Replaces it with a new one of at least this size, with some to spare if that is growth.
    fn renew(&mut self, device: &wgpu::Device, bytes: u64);
    fn write(&self, queue: &wgpu::Queue, offset: usize, bytes: &[u8]);
}

impl Storage for Buffer {
    fn bytes(&self) -> u64 {
        self.size()
    }

    fn renew(&mut self, device: &wgpu::Device, bytes: u64) {
        if !self.reserve(device, bytes) {
            Buffer::renew(self, device);
        }
    }

    fn write(&self, queue: &wgpu::Queue, offset: usize, bytes: &[u8]) {
        queue.write_buffer(self, offset as u64, bytes);
    }
}

/// Changes are uploaded in whole chunks of this many elements.
pub const CHUNK: usize = 256;

/// Uploads go through the queue and never an encoder, so an encoder that is dropped loses none.
pub struct Mirror<T, S> {
    values: Vec<T>,
    changed_chunks: Vec<usize>,
    pub storage: S,
}

impl<T: Pod, S: Storage> Mirror<T, S> {
    /// Starts with one zeroed element, since a binding cannot be empty.
    pub fn new(storage: S) -> Self {
        Self { values: vec![T::zeroed()], changed_chunks: Vec::new(), storage }
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Overwrites elements from `start` on, growing to fit.
    #[inline]
    pub fn write(&mut self, start: usize, values: &[T]) {
        let end = start + values.len();
        if end > self.values.len() {
            self.values.resize(end, T::zeroed());
        }
        self.values[start..end].copy_from_slice(values);
        for chunk in start / CHUNK..end.div_ceil(CHUNK) {
            if self.changed_chunks.last() != Some(&chunk) {
                self.changed_chunks.push(chunk);
            }
        }
    }

    /// Whether it has been written since the last upload.
    pub fn has_changed(&self) -> bool {
        !self.changed_chunks.is_empty()
    }

    /// The chunks that have, in order.
    pub fn changed_chunks(&mut self) -> &[usize] {
        self.changed_chunks.sort_unstable();
        self.changed_chunks.dedup();
        &self.changed_chunks
    }

    pub fn has_outgrown_storage(&self) -> bool {
        size_of_val(&self.values[..]) as u64 > self.storage.bytes()
    }

    /// With `renew` it fills new storage, and leaves the old one as it was.
    pub fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, renew: bool) {
        self.changed_chunks();
        let bytes: &[u8] = bytemuck::cast_slice(&self.values);
        if renew || self.has_outgrown_storage() {
            self.storage.renew(device, bytes.len() as u64);
            self.storage.write(queue, 0, bytes);
        } else {
            for run in self.changed_chunks.chunk_by(|&a, &b| b <= a + 1) {
                let [start, end] = [run[0], run[run.len() - 1] + 1]
                    .map(|chunk| (chunk * CHUNK * size_of::<T>()).min(bytes.len()));
                self.storage.write(queue, start, &bytes[start..end]);
            }
        }
        self.changed_chunks.clear();
    }
}
