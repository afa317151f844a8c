//! Lists that one kernel fills and the next is dispatched over.

use bytemuck::{Pod, Zeroable};

use super::{Buffer, Recorder};

/// `reserve`, for kernels that fill a queue. Readers need only the `Queue` struct.
pub const QUEUE_WGSL: [&str; 2] = [include_str!("queue.wgsl"), include_str!("reserve.wgsl")];

const ITEM_BYTES: u64 = 16;

/// The start of `Queue` in `queue.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct QueueHeader {
    pub groups: [u32; 3],
    pub count: u32,
    pub tally: u32,
    pub overflowed: u32,
    padding: [u32; 2],
}

pub struct WorkQueue {
    pub buffer: Buffer,
}

impl WorkQueue {
    pub fn new(device: &wgpu::Device, label: &'static str) -> Self {
        Self { buffer: Buffer::empty(device, label) }
    }

    /// Empties it, and makes room for `items`.
    pub fn reset(&mut self, recorder: &mut Recorder, items: u64) {
        let header = size_of::<QueueHeader>() as u64;
        self.buffer.reserve(recorder.device, header + items.max(1) * ITEM_BYTES);
        recorder.encoder.clear_buffer(&self.buffer, 0, Some(header));
    }
}
