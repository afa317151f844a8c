//! Keeps meshes, alpha images and casters, and their copies on the GPU.

use std::ops::Range;

use bytemuck::Zeroable;
use glam::DAffine3;

use super::heap::Heap;
use super::placement::{GpuCaster, checked_transform};
use super::{AlphaImage, Bounds, JOB_CLUSTERS, PreparedMesh};
use crate::error::within;
use crate::gpu::{Buffer, Mirror, most_bindable_bytes};
use crate::handle::{Handle, Slots};
use crate::{AlphaId, CasterId, Error, MeshId};

/// The most casters: what one dispatch reaches, with 64 to a workgroup.
const MAX_CASTERS: u64 = 65_535 * 64;
/// The most culling jobs: four suns' worth fit the smallest storage binding.
const MAX_JOBS: u64 = 1_800_000;

struct Image {
    words: Range<u32>,
    meshes: usize,
}

struct Mesh {
    words: Range<u32>,
    bounds: Bounds,
    clusters: u32,
    image: Option<AlphaId>,
    image_address: u32,
    cutoff: f32,
    casters: usize,
}

#[derive(Clone, Copy)]
struct Caster {
    mesh: MeshId,
    world_from_mesh: DAffine3,
    visible: bool,
}

/// The most work that the casters can make for one sun.
#[derive(Clone, Copy, Default)]
pub struct Load {
    pub clusters: u64,
    pub jobs: u64,
}

pub struct Casters {
    heap: Heap,
    opaque_image: u32,
    images: Slots<AlphaId, Image>,
    meshes: Slots<MeshId, Mesh>,
    casters: Slots<CasterId, Caster>,
    records: Mirror<GpuCaster>,
    /// The world box of each record.
    boxes: Vec<Bounds>,
    /// Their union, unless it has to be found again.
    bounds: Option<Bounds>,
    load: Load,
    edit: u32,
    most_casters: u64,
}

impl Casters {
    pub fn new(device: &wgpu::Device) -> Result<Self, Error> {
        let mut heap = Heap::new(device);
        Ok(Self {
            opaque_image: heap.insert(&AlphaImage::OPAQUE.pack()?)?.start,
            heap,
            images: Slots::default(),
            meshes: Slots::default(),
            casters: Slots::default(),
            records: Mirror::new(device, "sciara casters"),
            boxes: Vec::new(),
            bounds: None,
            load: Load::default(),
            edit: 0,
            most_casters: MAX_CASTERS
                .min(most_bindable_bytes(device) / size_of::<GpuCaster>() as u64),
        })
    }

    pub fn add_image(&mut self, image: &AlphaImage) -> Result<AlphaId, Error> {
        Ok(self.images.insert(Image { words: self.heap.insert(&image.pack()?)?, meshes: 0 }))
    }

    pub fn remove_image(&mut self, image: AlphaId) -> Result<(), Error> {
        unused::<AlphaId, MeshId>(self.images.get(image)?.meshes)?;
        self.heap.remove(self.images.remove(image)?.words);
        Ok(())
    }

    pub fn add_mesh(&mut self, mesh: &PreparedMesh) -> Result<MeshId, Error> {
        let (image, cutoff) = mesh.cutout.unwrap_or_default();
        let stored_image = image.map(|image| self.images.get_mut(image)).transpose()?;
        let words = self.heap.insert(&mesh.words)?;
        let image_address = match stored_image {
            Some(stored) => {
                stored.meshes += 1;
                stored.words.start
            }
            None => mesh.cutout.map_or(0, |_| self.opaque_image),
        };
        let (bounds, clusters) = (mesh.bounds, mesh.clusters);
        Ok(self.meshes.insert(Mesh {
            words,
            bounds,
            clusters,
            image,
            image_address,
            cutoff,
            casters: 0,
        }))
    }

    pub fn remove_mesh(&mut self, mesh: MeshId) -> Result<(), Error> {
        unused::<MeshId, CasterId>(self.meshes.get(mesh)?.casters)?;
        let mesh = self.meshes.remove(mesh)?;
        self.heap.remove(mesh.words);
        if let Some(image) = mesh.image {
            self.images.get_mut(image)?.meshes -= 1;
        }
        Ok(())
    }

    pub fn add(&mut self, mesh: MeshId, transform: [[f64; 4]; 4]) -> Result<CasterId, Error> {
        let world_from_mesh = checked_transform(transform, "the caster's transform")?;
        within(
            self.casters.len() as u64 + 1,
            self.most_casters,
            "casters",
            "merge or remove some",
        )?;
        self.use_mesh(mesh)?;
        let id = self.casters.insert(Caster { mesh, world_from_mesh, visible: true });
        self.publish(id)?;
        Ok(id)
    }

    pub fn set_transform(&mut self, id: CasterId, transform: [[f64; 4]; 4]) -> Result<(), Error> {
        self.casters.get_mut(id)?.world_from_mesh =
            checked_transform(transform, "the caster's transform")?;
        self.publish(id)
    }

    pub fn set_visible(&mut self, id: CasterId, visible: bool) -> Result<(), Error> {
        self.casters.get_mut(id)?.visible = visible;
        self.publish(id)
    }

    pub fn set_mesh(&mut self, id: CasterId, mesh: MeshId) -> Result<(), Error> {
        let old = self.casters.get(id)?.mesh;
        self.use_mesh(mesh)?;
        self.release_mesh(old)?;
        self.casters.get_mut(id)?.mesh = mesh;
        self.publish(id)
    }

    pub fn remove(&mut self, id: CasterId) -> Result<(), Error> {
        self.set_visible(id, false)?;
        let mesh = self.casters.remove(id)?.mesh;
        self.release_mesh(mesh)
    }

    /// Brings the GPU's copies, and [`Self::bounds`], up to date.
    pub fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) {
        self.heap.words.upload(device, queue);
        self.edit = self.edit.wrapping_add(self.records.has_changed().into());
        self.records.upload(device, queue);
        self.bounds = Some(self.bounds());
    }

    /// The box around every visible caster.
    pub fn bounds(&self) -> Bounds {
        self.bounds.unwrap_or_else(|| self.boxes.iter().copied().fold(Bounds::EMPTY, Bounds::union))
    }

    /// Counts the uploads in which a caster changed.
    pub fn edit(&self) -> u32 {
        self.edit
    }

    pub fn load(&self) -> Load {
        self.load
    }

    pub fn geometry(&self) -> &Buffer {
        &self.heap.words.buffer
    }

    pub fn records(&self) -> &Buffer {
        &self.records.buffer
    }

    pub fn record_count(&self) -> u32 {
        self.records.values().len() as u32
    }

    fn use_mesh(&mut self, mesh: MeshId) -> Result<(), Error> {
        let mesh = self.meshes.get_mut(mesh)?;
        let jobs = self.load.jobs + u64::from(mesh.clusters.div_ceil(JOB_CLUSTERS));
        let what = "groups of 2,048 triangles, counting each caster's";
        within(jobs, MAX_JOBS, what, "remove casters or use simpler meshes")?;
        self.load = Load { jobs, clusters: self.load.clusters + u64::from(mesh.clusters) };
        mesh.casters += 1;
        Ok(())
    }

    fn release_mesh(&mut self, mesh: MeshId) -> Result<(), Error> {
        let mesh = self.meshes.get_mut(mesh)?;
        self.load.jobs -= u64::from(mesh.clusters.div_ceil(JOB_CLUSTERS));
        self.load.clusters -= u64::from(mesh.clusters);
        mesh.casters -= 1;
        Ok(())
    }

    /// Rewrites a caster's record. A new version is how each view learns of a change.
    fn publish(&mut self, id: CasterId) -> Result<(), Error> {
        let Caster { mesh, world_from_mesh, visible } = *self.casters.get(id)?;
        let mesh = self.meshes.get(mesh)?;
        let version = self.records.values().get(id.slot()).map_or(0, |old| old.version);
        let (mut record, mut bounds) =
            (GpuCaster { version, ..GpuCaster::zeroed() }, Bounds::EMPTY);
        if visible && mesh.clusters > 0 {
            record = GpuCaster {
                version,
                mesh: mesh.words.start,
                alpha_image: mesh.image_address,
                cutoff: mesh.cutoff,
                ..GpuCaster::placed(&world_from_mesh)
            };
            bounds = mesh.bounds.mapped(&world_from_mesh.matrix3, world_from_mesh.translation);
        }
        if self.records.values().get(id.slot()) != Some(&record) {
            self.records
                .write(id.slot(), &[GpuCaster { version: version.wrapping_add(1), ..record }]);
            self.set_box(id.slot(), bounds);
        }
        Ok(())
    }

    fn set_box(&mut self, slot: usize, new: Bounds) {
        if slot >= self.boxes.len() {
            self.boxes.resize(slot + 1, Bounds::EMPTY);
        }
        let old = std::mem::replace(&mut self.boxes[slot], new);
        let leaves_a_face = |all: &Bounds| {
            (old.min.cmple(all.min) & new.min.cmpgt(all.min)).any()
                || (old.max.cmpge(all.max) & new.max.cmplt(all.max)).any()
        };
        self.bounds = self.bounds.filter(|all| !leaves_a_face(all)).map(|all| all.union(new));
    }
}

fn unused<Used: Handle, User: Handle>(users: usize) -> Result<(), Error> {
    match users {
        0 => Ok(()),
        _ => Err(Error::InUse { kind: Used::KIND, users, user_kind: User::KIND }),
    }
}
