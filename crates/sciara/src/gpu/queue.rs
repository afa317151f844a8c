//! Lists that one kernel fills and the next is dispatched over.

use std::mem::offset_of;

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
    rounds: [u32; 2],
    pub tally: u32,
    pub overflowed: u32,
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

    /// Makes room for `items` and no more.
    pub fn resize(&mut self, device: &wgpu::Device, items: u64) {
        self.buffer.resize(device, HEADER_BYTES + items * ITEM_BYTES);
    }

    /// Empties it. Its totals stay, unless this is a frame's `first` use of it.
    pub fn clear(&self, recorder: &mut Recorder, first: bool) {
        let bytes = if first { HEADER_BYTES } else { offset_of!(QueueHeader, tally) as u64 };
        recorder.clear_start(&self.buffer, bytes);
    }
}
