//! The casters' records on the GPU, and the box around them all.
//!
//! Movers and still casters get separate chunks of the array, so that a frame uploads the movers
//! and little else, however they are spread among the rest.

use bytemuck::Zeroable;

use super::Bounds;
use super::placement::GpuCaster;
use crate::gpu::{Buffer, MIRROR_CHUNK, Mirror};

/// Which of a page's layers a caster is drawn into. The numbers are those of `slots.wgsl`.
#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    Still = 0,
    Moving = 1,
}

pub struct Records {
    mirror: Mirror<GpuCaster>,
    /// For each layer, the unused records of its chunks.
    free: [Vec<u32>; 2],
    /// The world box of each record.
    boxes: Vec<Bounds>,
    /// Their union, unless it has to be found again.
    bounds: Option<Bounds>,
}

impl Records {
    pub fn new(device: &wgpu::Device) -> Self {
        let mirror = Mirror::new(device, "sciara casters");
        Self { mirror, free: Default::default(), boxes: Vec::new(), bounds: None }
    }

    /// The index of an unused record, or `None` if that would take more than `most` in all.
    pub fn allocate(&mut self, layer: Layer, most: u64) -> Option<u32> {
        let (free, start) = (&mut self.free[layer as usize], self.boxes.len());
        if free.is_empty() && (start + MIRROR_CHUNK) as u64 <= most {
            self.boxes.resize(start + MIRROR_CHUNK, Bounds::EMPTY);
            free.extend((start as u32..self.boxes.len() as u32).rev());
        }
        free.pop()
    }

    pub fn free(&mut self, index: u32, layer: Layer) {
        self.write(index, GpuCaster::zeroed(), Bounds::EMPTY);
        self.free[layer as usize].push(index);
    }

    /// Gives a record a new version, which is how each view learns of the change.
    pub fn write(&mut self, index: u32, record: GpuCaster, new: Bounds) {
        let version = self.mirror.values().get(index as usize).map_or(0, |old| old.version);
        self.mirror
            .write(index as usize, &[GpuCaster { version: version.wrapping_add(1), ..record }]);

        let old = std::mem::replace(&mut self.boxes[index as usize], new);
        let leaves_a_face = |all: &Bounds| {
            (old.min.cmple(all.min) & new.min.cmpgt(all.min)).any()
                || (old.max.cmpge(all.max) & new.max.cmplt(all.max)).any()
        };
        self.bounds = self.bounds.filter(|all| !leaves_a_face(all)).map(|all| all.union(new));
    }

    /// Whether any has been written since the last upload.
    pub fn have_changed(&self) -> bool {
        self.mirror.has_changed()
    }

    pub fn have_outgrown_buffer(&self) -> bool {
        self.mirror.has_outgrown_buffer()
    }

    pub fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, renew: bool) {
        self.mirror.upload(device, queue, renew);
        self.bounds = Some(self.bounds());
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds.unwrap_or_else(|| self.boxes.iter().copied().fold(Bounds::EMPTY, Bounds::union))
    }

    pub fn buffer(&self) -> &Buffer {
        &self.mirror.buffer
    }

    pub fn count(&self) -> u32 {
        self.mirror.values().len() as u32
    }
}
