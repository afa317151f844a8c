//! Brings a few bytes back from the GPU without waiting for them.

use std::sync::{Arc, Mutex, PoisonError};

/// More frames in flight than this go unreported.
const MAX_IN_FLIGHT: usize = 8;

/// The newest `T` to have arrived, with the number of its frame.
pub struct Readback<T> {
    /// A buffer is in flight while the mapping callback holds a reference to it. That ends when
    /// the callback has run, or when its encoder is dropped.
    buffers: Vec<Arc<wgpu::Buffer>>,
    newest: Arc<Mutex<Option<(u64, T)>>>,
}

impl<T> Default for Readback<T> {
    fn default() -> Self {
        Self { buffers: Vec::new(), newest: Arc::default() }
    }
}

impl<T: Clone + Send + 'static> Readback<T> {
    /// Parses the first bytes of each of `parts`, joined, once `encoder` has been run.
    pub fn request(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        frame: u64,
        parts: &[(&wgpu::Buffer, usize)],
        parse: impl FnOnce(&[u8]) -> T + Send + 'static,
    ) {
        let bytes: usize = parts.iter().map(|&(_, bytes)| bytes).sum();
        let Some(buffer) = self.idle_buffer(device, bytes as u64) else { return };
        let mut offset = 0;
        for &(source, bytes) in parts {
            encoder.copy_buffer_to_buffer(source, 0, &buffer, offset, bytes as u64);
            offset += bytes as u64;
        }
        let (mapped, newest) = (Arc::clone(&buffer), Arc::clone(&self.newest));
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| {
            if let (Ok(()), Ok(bytes)) = (result, mapped.get_mapped_range(..)) {
                let value = parse(&bytes);
                drop(bytes);
                mapped.unmap();
                let mut newest = newest.lock().unwrap_or_else(PoisonError::into_inner);
                if newest.as_ref().is_none_or(|&(known, _)| known < frame) {
                    *newest = Some((frame, value));
                }
            }
        });
    }

    pub fn newest(&self) -> Option<(u64, T)> {
        self.newest.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn bytes(&self) -> u64 {
        self.buffers.iter().map(|buffer| buffer.size()).sum()
    }

    fn idle_buffer(&mut self, device: &wgpu::Device, bytes: u64) -> Option<Arc<wgpu::Buffer>> {
        self.buffers.retain(|buffer| buffer.size() >= bytes);
        let is_idle = |buffer: &&Arc<wgpu::Buffer>| Arc::strong_count(buffer) == 1;
        if !self.buffers.iter().any(|buffer| is_idle(&buffer)) && self.buffers.len() < MAX_IN_FLIGHT
        {
            self.buffers.push(Arc::new(device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("sciara readback"),
                size: (bytes + 1).next_multiple_of(256),
                usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })));
        }
        self.buffers.iter().find(is_idle).cloned()
    }
}
