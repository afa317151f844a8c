//! Lists that one kernel fills and the next is dispatched over.

use bytemuck::{Pod, Zeroable};

use super::{Buffer, Recorder};

/// `reserve`, for kernels that fill a queue. Readers need only the `Queue` struct.
pub const QUEUE_WGSL: [&str; 2] = [include_str!("queue.wgsl"), include_str!("reserve.wgsl")];

const HEADER_BYTES: u64 = size_of::<QueueHeader>() as u64;
pub const ITEM_BYTES: u64 = 16;

/// The start of `Queue` in `queue.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct QueueHeader {
    pub groups: [u32; 3],
    pub count: u32,
    pub tally: u32,
    pub overflowed: u32,
    rounds: [u32; 2],
}

pub struct WorkQueue {
    pub buffer: Buffer,
}

impl WorkQueue {
    pub fn new(device: &wgpu::Device, label: &'static str) -> Self {
        Self { buffer: Buffer::empty(device, label) }
    }

    /// Makes room for `items`.
    pub fn reserve(&mut self, device: &wgpu::Device, items: u64) {
        self.buffer.reserve(device, HEADER_BYTES + items.max(1) * ITEM_BYTES);
    }

    pub fn clear(&self, recorder: &mut Recorder) {
        recorder.encoder.clear_buffer(&self.buffer, 0, Some(HEADER_BYTES));
    }
}
