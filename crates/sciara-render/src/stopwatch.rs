//! GPU timestamps, read back as milliseconds.

use wgpu::BufferUsages;

use crate::{Error, Gpu};

/// A row of timestamps.
#[derive(Clone)]
pub struct Stopwatch {
    /// Every one must be written before [`Self::laps_ms`].
    pub queries: wgpu::QuerySet,
}

impl Stopwatch {
    /// `None` if the device has no timestamps.
    pub fn new(gpu: &Gpu, count: u32) -> Option<Self> {
        let queries =
            wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count };
        let timed = gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        timed.then(|| Self { queries: gpu.device.create_query_set(&queries) })
    }

    /// Makes a render pass the time from timestamp `lap` to the next.
    pub(crate) fn around(&self, lap: u32) -> wgpu::RenderPassTimestampWrites<'_> {
        wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(lap),
            end_of_pass_write_index: Some(lap + 1),
        }
    }

    /// Waits for the GPU, and returns the time from each timestamp to the next.
    pub fn laps_ms(&self, gpu: &Gpu) -> Result<Vec<f64>, Error> {
        let count = self.queries.count();
        let bytes = u64::from(count * wgpu::QUERY_SIZE);
        let resolved = gpu.buffer(bytes, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC);
        let ticks: Vec<u64> = gpu.read(bytes, |encoder, buffer| {
            encoder.resolve_query_set(&self.queries, 0..count, &resolved, 0);
            encoder.copy_buffer_to_buffer(&resolved, 0, buffer, 0, bytes);
        })?;
        let tick_ms = f64::from(gpu.queue.get_timestamp_period()) * 1e-6;
        Ok(ticks.array_windows().map(|&[a, b]| b.saturating_sub(a) as f64 * tick_ms).collect())
    }
}
