//! The casters' records on the GPU, and the box around them all.
//!
//! Movers and still casters get separate chunks of the array, so that a frame uploads the movers
//! and little else, however they are spread among the rest.

use bytemuck::Zeroable;
use glam::Vec3A;

use super::Bounds;
use super::placement::GpuCaster;
use super::trees::Set;
use crate::gpu::{Buffer, MIRROR_CHUNK, Mirror};

/// Which of a page's layers a caster is drawn into. The numbers are those of `layers.wgsl`.
#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    Still = 0,
    Moving = 1,
}

pub struct Records {
    mirror: Mirror<GpuCaster, Buffer>,
    /// For each layer, the unused records of its chunks.
    free: [Vec<u32>; 2],
    /// The centre of each record's mesh, and half its size.
    boxes: Vec<[Vec3A; 2]>,
    /// The world box around each chunk, and around them all, as of the last upload.
    chunk_boxes: Vec<Bounds>,
    bounds: Bounds,
    /// A bit for each set that has had a record written.
    changed_sets: u8,
}

impl Records {
    pub fn new(device: &wgpu::Device) -> Self {
        let mirror = Mirror::new(Buffer::empty(device, "sciara casters"));
        let (free, boxes, chunk_boxes) = Default::default();
        Self { mirror, free, boxes, chunk_boxes, bounds: Bounds::EMPTY, changed_sets: 0 }
    }

    /// The index of an unused record, or `None` if that would take more than `most` in all.
    pub fn allocate(&mut self, layer: Layer, most: u64) -> Option<u32> {
        let (free, start) = (&mut self.free[layer as usize], self.boxes.len());
        if free.is_empty() && (start + MIRROR_CHUNK) as u64 <= most {
            self.boxes.resize(start + MIRROR_CHUNK, Default::default());
            free.extend((start as u32..self.boxes.len() as u32).rev());
        }
        free.pop()
    }

    pub fn free(&mut self, index: u32, layer: Layer) {
        self.write(index, GpuCaster::zeroed());
        self.free[layer as usize].push(index);
    }

    /// Says what the record's mesh spans.
    pub fn set_box(&mut self, index: u32, mesh: Bounds) {
        self.boxes[index as usize] = [mesh.centre(), mesh.size() / 2.0].map(|it| it.as_vec3a());
    }

    /// Gives a record a new version, which is how each view learns of the change.
    #[inline(always)]
    pub fn write(&mut self, index: u32, record: GpuCaster) {
        let old = self.mirror.values().get(index as usize);
        let bit = |record| Set::of(record).map_or(0, Set::bit);
        self.changed_sets |= old.map_or(0, bit) | bit(&record);
        let version = old.map_or(0, |old| old.version);
        self.mirror
            .write(index as usize, &[GpuCaster { version: version.wrapping_add(1), ..record }]);
    }

    /// Whether any has been written since the last upload.
    pub fn have_changed(&self) -> bool {
        self.mirror.has_changed()
    }

    pub fn take_changed_sets(&mut self) -> u8 {
        std::mem::take(&mut self.changed_sets)
    }

    /// A set's records, with their indices.
    pub fn in_set(&self, set: Set) -> impl Iterator<Item = (u32, GpuCaster)> {
        let all = (0..).zip(self.mirror.values());
        all.filter(move |(_, record)| Set::of(record) == Some(set))
            .map(|(at, &record)| (at, record))
    }

    pub fn world_box(&self, index: u32) -> Bounds {
        self.get(index).around(self.boxes[index as usize])
    }

    pub fn have_outgrown_buffer(&self) -> bool {
        self.mirror.has_outgrown_storage()
    }

    /// Brings [`Self::bounds`] up to date.
    pub fn measure(&mut self) {
        if self.have_changed() {
            self.chunk_boxes.resize(self.boxes.len() / MIRROR_CHUNK, Bounds::EMPTY);
            for chunk in self.mirror.changed_chunks().to_vec() {
                let first = chunk * MIRROR_CHUNK;
                let all = self.mirror.values()[first..].iter().zip(&self.boxes[first..]);
                let drawn = all.take(MIRROR_CHUNK).filter(|(record, _)| record.mesh != 0);
                let boxes = drawn.map(|(record, &mesh)| record.around(mesh));
                self.chunk_boxes[chunk] = boxes.fold(Bounds::EMPTY, Bounds::union);
            }
            self.bounds = self.chunk_boxes.iter().copied().fold(Bounds::EMPTY, Bounds::union);
        }
    }

    pub fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, renew: bool) {
        self.mirror.upload(device, queue, renew);
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// One that has been written.
    pub fn get(&self, index: u32) -> GpuCaster {
        self.mirror.values()[index as usize]
    }

    pub fn buffer(&self) -> &Buffer {
        &self.mirror.storage
    }

    pub fn count(&self) -> u32 {
        self.mirror.values().len() as u32
    }
}
