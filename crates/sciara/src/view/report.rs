//! Reads a frame's counters and times back, as `Stats`.

use bytemuck::pod_read_unaligned;

use super::shared::Shared;
use crate::Stats;
use crate::cache::pool::AllocationHeader;
use crate::gpu::{Buffer, QueueHeader, Readback, Timer};
use crate::layout::frame::TILE_TEXELS;
use crate::layout::lamps::LampCounts;

/// Those of the redraws, the batches and the pieces.
type Queues = [QueueHeader; 3];

/// What a frame did.
#[derive(Default)]
pub struct Work<'a> {
    /// The stages that recorded any drawing: the suns', and the lamps'.
    pub drawn: Vec<&'a Shared>,
    /// That of the virtual pages.
    pub allocation: Option<&'a Buffer>,
    pub lamps: LampCounts,
    /// The refiner's state, if it ran.
    pub rays: Option<&'a Buffer>,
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

    /// Ends a frame.
    pub fn request(
        &mut self,
        (device, queue, encoder): (&wgpu::Device, &wgpu::Queue, &mut wgpu::CommandEncoder),
        Work { drawn, allocation, lamps, rays }: Work,
    ) {
        let queues =
            drawn.iter().flat_map(|it| [&it.cache.redraws, &it.cull.batches, &it.draw.pieces]);
        let mut parts: Vec<_> =
            queues.map(|list| (&*list.buffer, size_of::<QueueHeader>())).collect();
        parts.extend(allocation.map(|buffer| (&**buffer, size_of::<AllocationHeader>())));
        let (queued, paged) =
            (drawn.len() * size_of::<Queues>(), parts.iter().map(|part| part.1).sum());
        parts.extend(rays.map(|buffer| (&**buffer, size_of::<[u32; 2]>())));
        let counted = parts.iter().map(|part| part.1).sum();
        let (frame, stage_ms) = (self.frame, self.timer.finish(queue, encoder, &mut parts));
        self.readback.request(device, encoder, frame, &parts, move |bytes| {
            let mut stats =
                Stats { frame, stage_ms: stage_ms(&bytes[counted..]), ..Stats::default() };
            (stats.lamp_faces, stats.lamps_coarser) = (lamps.faces, lamps.coarser);
            for queues in bytes[..queued].chunks(size_of::<Queues>()) {
                let [redraws, batches, pieces]: Queues = pod_read_unaligned(queues);
                stats.texels += u64::from(redraws.tally) * u64::from(TILE_TEXELS.pow(2));
                stats.triangles += u64::from(batches.tally);
                stats.overflowed |= batches.overflowed != 0 || pieces.overflowed != 0;
            }
            if paged > queued {
                let pages: AllocationHeader = pod_read_unaligned(&bytes[queued..paged]);
                (stats.pages_needed, stats.pages_refused) = (pages.needed, pages.refused);
                (stats.pages_resident, stats.pages_added) = (pages.resident, pages.added);
            }
            if counted > paged {
                let [rays, cut_short]: [u32; 2] = pod_read_unaligned(&bytes[paged..counted]);
                (stats.rays, stats.rays_cut_short) = (rays.into(), cut_short);
            }
            stats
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
