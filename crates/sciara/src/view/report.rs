//! Reads a frame's counters and times back, as `Stats`.

use bytemuck::{Pod, Zeroable};

use super::shared::Shared;
use crate::Stats;
use crate::cache::pool::AllocationHeader;
use crate::gpu::{Buffer, QueueHeader, Readback, Timer};
use crate::layout::frame::TILE_TEXELS;

/// A frame has the first few of these, and the rest are zero.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Counters {
    redraws: QueueHeader,
    batches: QueueHeader,
    pieces: QueueHeader,
    allocation: AllocationHeader,
}

pub struct Reports {
    pub timer: Timer,
    readback: Readback<Stats>,
    /// The number of the frame that is being recorded.
    pub frame: u64,
}

impl Reports {
    pub fn new(device: &wgpu::Device) -> Self {
        Self { timer: Timer::new(device), readback: Readback::default(), frame: 0 }
    }

    /// Ends a frame. `drawn` are its stages, if they ran, and `allocation` is the virtual pages'.
    pub fn request(
        &mut self,
        (device, queue, encoder): (&wgpu::Device, &wgpu::Queue, &mut wgpu::CommandEncoder),
        drawn: Option<&Shared>,
        allocation: Option<&Buffer>,
    ) {
        let queues =
            drawn.iter().flat_map(|it| [&it.cache.redraws, &it.cull.batches, &it.draw.pieces]);
        let mut parts: Vec<_> =
            queues.map(|list| (&*list.buffer, size_of::<QueueHeader>())).collect();
        parts.extend(allocation.map(|buffer| (&**buffer, size_of::<AllocationHeader>())));
        let counted = parts.iter().map(|&(_, bytes)| bytes).sum();
        let (frame, stage_ms) = (self.frame, self.timer.finish(queue, encoder, &mut parts));
        self.readback.request(device, encoder, frame, &parts, move |bytes| {
            let mut counters = Counters::zeroed();
            bytemuck::bytes_of_mut(&mut counters)[..counted].copy_from_slice(&bytes[..counted]);
            let Counters { redraws, batches, pieces, allocation } = counters;
            Stats {
                frame,
                pages_needed: allocation.needed,
                pages_refused: allocation.refused,
                pages_resident: allocation.resident,
                pages_added: allocation.added,
                texels: u64::from(redraws.tally) * u64::from(TILE_TEXELS.pow(2)),
                triangles: batches.tally.into(),
                overflowed: batches.overflowed != 0 || pieces.overflowed != 0,
                stage_ms: stage_ms(&bytes[counted..]),
            }
        });
        self.frame += 1;
    }

    pub fn newest(&self) -> Option<Stats> {
        self.readback.newest().map(|(_, stats)| stats)
    }

    pub fn bytes(&self) -> u64 {
        self.readback.bytes()
    }
}
