//! The lamps' records where there is no atlas.

use bytemuck::{Zeroable, cast_slice};

use super::{GpuLamp, MAX_LAMPS};
use crate::Light;
use crate::gpu::Buffer;

pub struct BareLamps {
    /// What `buffer` holds. It never gets shorter, so that a lamp that has gone is wiped.
    records: Vec<GpuLamp>,
    pub buffer: Buffer,
}

impl BareLamps {
    pub fn new(device: &wgpu::Device) -> Self {
        let buffer = Buffer::new(device, "sciara lamps", size_of::<[GpuLamp; MAX_LAMPS]>() as u64);
        Self { records: Vec::new(), buffer }
    }

    pub fn upload(&mut self, queue: &wgpu::Queue, lights: &[Option<&Light>]) {
        let record =
            |light: &Option<&Light>| Some(GpuLamp::new((*light)?, (*light)?.lamp()?, 1.0, 0.0));
        let mut records =
            Vec::from_iter(lights.iter().map(|it| record(it).unwrap_or(GpuLamp::zeroed())));
        records.resize(records.len().max(self.records.len()), GpuLamp::zeroed());
        if records != self.records {
            queue.write_buffer(&self.buffer, 0, cast_slice(&records));
            self.records = records;
        }
    }
}
