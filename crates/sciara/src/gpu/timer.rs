//! Timestamps around a frame's passes.

use super::commands::Lap;
use crate::Stage;

const LAP_BYTES: usize = size_of::<[u64; 2]>();
/// Passes that one query set times.
const SET_LAPS: usize = 64;

/// It grows with the passes of a frame. On a device with no timestamps it does nothing.
pub struct Timer {
    enabled: bool,
    /// Queries, and the buffer that they are resolved into.
    sets: Vec<(wgpu::QuerySet, wgpu::Buffer)>,
    /// The stage of each pass of this frame.
    laps: Vec<Stage>,
}

impl Timer {
    pub fn new(device: &wgpu::Device) -> Self {
        let enabled = device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        Self { enabled, sets: Vec::new(), laps: Vec::new() }
    }

    /// The queries for the start and the end of a new pass.
    pub(super) fn lap(&mut self, device: &wgpu::Device, stage: Stage) -> Option<Lap> {
        if !self.enabled {
            return None;
        }
        let (set, lap) = (self.laps.len() / SET_LAPS, (self.laps.len() % SET_LAPS) as u32);
        if set == self.sets.len() {
            let label = Some("sciara timestamps");
            let (ty, count) = (wgpu::QueryType::Timestamp, 2 * SET_LAPS as u32);
            let resolved = device.create_buffer(&wgpu::BufferDescriptor {
                label,
                size: (LAP_BYTES * SET_LAPS) as u64,
                usage: wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC,
                mapped_at_creation: false,
            });
            let queries = device.create_query_set(&wgpu::QuerySetDescriptor { label, ty, count });
            self.sets.push((queries, resolved));
        }
        self.laps.push(stage);
        Some((self.sets[set].0.clone(), [Some(2 * lap), Some(2 * lap + 1)]))
    }

    /// Ends the frame. It adds to the `parts` to be read back, and returns what turns their bytes
    /// into milliseconds for each stage.
    pub fn finish<'a>(
        &'a mut self,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        parts: &mut Vec<(&'a wgpu::Buffer, usize)>,
    ) -> impl FnOnce(&[u8]) -> Vec<(Stage, f64)> + use<> {
        let (laps, enabled) = (std::mem::take(&mut self.laps), self.enabled);
        for (laps, (queries, resolved)) in laps.chunks(SET_LAPS).zip(&self.sets) {
            encoder.resolve_query_set(queries, 0..2 * laps.len() as u32, resolved, 0);
            parts.push((resolved, LAP_BYTES * laps.len()));
        }
        let tick_ms = f64::from(queue.get_timestamp_period()) * 1e-6;
        move |bytes| {
            let mut stages: Vec<_> = Stage::ALL.iter().map(|&stage| (stage, 0.0)).collect();
            for (stage, lap) in laps.into_iter().zip(bytes.chunks(LAP_BYTES)) {
                let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(lap);
                stages[stage as usize].1 += end.saturating_sub(start) as f64 * tick_ms;
            }
            if enabled { stages } else { Vec::new() }
        }
    }
}
