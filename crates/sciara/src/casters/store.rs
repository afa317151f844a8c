//! Keeps meshes, alpha images and casters, and their copies on the GPU.

use std::ops::Range;

use super::heap::Heap;
use super::mesh::Load;
use super::placement::{GpuCaster, checked_transform};
use super::records::{Layer, Records};
use super::{AlphaImage, Bounds, PreparedMesh, REST_EDITS};
use crate::error::within;
use crate::gpu::{Buffer, most_bindable_bytes};
use crate::handle::{Handle, Slots};
use crate::{AlphaId, CasterId, Error, MeshId};

/// The most casters: what one dispatch reaches, with 64 to a workgroup.
const MAX_CASTERS: u64 = 65_535 * 64;
/// The most culling jobs: four suns' worth, with room to grow, fit the smallest storage binding.
const MAX_JOBS: u64 = 1_600_000;

struct Image {
    words: Range<u32>,
    meshes: usize,
}

struct Mesh {
    words: Range<u32>,
    bounds: Bounds,
    load: Load,
    image: Option<AlphaId>,
    image_address: u32,
    cutoff: f32,
    casters: usize,
}

/// Its transform is in its record, which keeps this within a cache line.
#[derive(Clone, Copy)]
struct Caster {
    mesh: MeshId,
    visible: bool,
    record: u32,
    layer: Layer,
    /// The last edit that changed it.
    changed_at: u32,
}

pub struct Casters {
    heap: Heap,
    opaque_image: u32,
    images: Slots<AlphaId, Image>,
    meshes: Slots<MeshId, Mesh>,
    casters: Slots<CasterId, Caster>,
    records: Records,
    /// Those in the moving layer, and some that have since been removed.
    movers: Vec<CasterId>,
    load: Load,
    capacity: Load,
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
            records: Records::new(device),
            movers: Vec::new(),
            load: Load::default(),
            capacity: Load::default(),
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
        let (bounds, load) = (mesh.bounds, mesh.load);
        Ok(self.meshes.insert(Mesh {
            words,
            bounds,
            load,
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
        self.use_mesh(mesh)?;
        let Some(record) = self.records.allocate(Layer::Still, self.most_casters) else {
            self.release_mesh(mesh)?;
            let (limit, cure) = (self.casters.len() as u64, "merge or remove some");
            return Err(Error::Limit { what: "casters", needed: limit + 1, limit, cure });
        };
        // Appearing is not a move.
        let changed_at = self.edit.wrapping_sub(REST_EDITS + 1);
        let caster = Caster { mesh, visible: true, record, layer: Layer::Still, changed_at };
        let id = self.casters.insert(caster);
        self.publish(id, GpuCaster { mask: u16::MAX, ..GpuCaster::placed(&world_from_mesh) })?;
        Ok(id)
    }

    pub fn set_transform(&mut self, id: CasterId, transform: [[f64; 4]; 4]) -> Result<(), Error> {
        let caster = self.casters.get_mut(id)?;
        let old = self.records.get(caster.record);
        let GpuCaster { rows, cell, .. } =
            GpuCaster::placed(&checked_transform(transform, "the caster's transform")?);
        let new = GpuCaster { rows, cell, ..old };
        if new == old {
            return Ok(());
        }
        if caster.layer == Layer::Still {
            return self.changed(id, new);
        }
        // Most calls end here, with no need for the mesh.
        caster.changed_at = self.edit;
        self.records.write(caster.record, new);
        Ok(())
    }

    pub fn set_visible(&mut self, id: CasterId, visible: bool) -> Result<(), Error> {
        let old = std::mem::replace(&mut self.casters.get_mut(id)?.visible, visible);
        if old == visible { Ok(()) } else { self.changed(id, self.record_of(id)?) }
    }

    pub fn set_mask(&mut self, id: CasterId, mask: u16) -> Result<(), Error> {
        let old = self.record_of(id)?;
        if old.mask == mask { Ok(()) } else { self.changed(id, GpuCaster { mask, ..old }) }
    }

    pub fn set_mesh(&mut self, id: CasterId, mesh: MeshId) -> Result<(), Error> {
        let old = self.casters.get(id)?.mesh;
        self.use_mesh(mesh)?;
        self.release_mesh(old)?;
        self.casters.get_mut(id)?.mesh = mesh;
        if old == mesh { Ok(()) } else { self.changed(id, self.record_of(id)?) }
    }

    pub fn remove(&mut self, id: CasterId) -> Result<(), Error> {
        let Caster { mesh, record, layer, .. } = self.casters.remove(id)?;
        self.records.free(record, layer);
        self.release_mesh(mesh)
    }

    /// Brings the GPU's copies, and [`Self::bounds`], up to date.
    pub fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<(), Error> {
        if self.records.have_changed() {
            // Only in a frame with an edit, so that a frame without one never draws.
            if self.edit.is_multiple_of(REST_EDITS / 4) {
                self.settle_movers()?;
            }
            self.edit = self.edit.wrapping_add(1);
        }
        // A view recorded earlier for the same submission will see these writes. If they would not
        // fit its buffers or its lists, it keeps the old ones untouched instead.
        let renew = self.capacity.grow_to(self.load)
            | self.heap.words.has_outgrown_buffer()
            | self.records.have_outgrown_buffer();
        self.heap.words.upload(device, queue, renew);
        self.records.upload(device, queue, renew);
        Ok(())
    }

    /// The box around every visible caster, as of the last upload.
    pub fn bounds(&self) -> Bounds {
        self.records.bounds()
    }

    /// Counts the uploads in which a caster changed.
    pub fn edit(&self) -> u32 {
        self.edit
    }

    /// The work that a view's lists must have room for.
    pub fn capacity(&self) -> Load {
        self.capacity
    }

    pub fn geometry(&self) -> &Buffer {
        &self.heap.words.buffer
    }

    pub fn records(&self) -> &Buffer {
        self.records.buffer()
    }

    pub fn record_count(&self) -> u32 {
        self.records.count()
    }

    fn use_mesh(&mut self, mesh: MeshId) -> Result<(), Error> {
        let mesh = self.meshes.get_mut(mesh)?;
        let jobs = self.load.jobs + mesh.load.jobs;
        let what = "groups of 2,048 triangles, counting each caster's";
        within(jobs, MAX_JOBS, what, "remove casters or use simpler meshes")?;
        self.load = Load { jobs, clusters: self.load.clusters + mesh.load.clusters };
        mesh.casters += 1;
        Ok(())
    }

    fn release_mesh(&mut self, mesh: MeshId) -> Result<(), Error> {
        let mesh = self.meshes.get_mut(mesh)?;
        self.load.jobs -= mesh.load.jobs;
        self.load.clusters -= mesh.load.clusters;
        mesh.casters -= 1;
        Ok(())
    }

    /// A caster that changes twice within a few edits is a mover.
    fn changed(&mut self, id: CasterId, placed: GpuCaster) -> Result<(), Error> {
        let caster = self.casters.get_mut(id)?;
        let since = self.edit.wrapping_sub(std::mem::replace(&mut caster.changed_at, self.edit));
        if caster.layer == Layer::Still
            && (1..=REST_EDITS).contains(&since)
            && self.move_to(id, Layer::Moving)?
        {
            self.movers.push(id);
        }
        self.publish(id, placed)
    }

    fn record_of(&self, id: CasterId) -> Result<GpuCaster, Error> {
        Ok(self.records.get(self.casters.get(id)?.record))
    }

    fn settle_movers(&mut self) -> Result<(), Error> {
        for id in std::mem::take(&mut self.movers) {
            let Ok(caster) = self.casters.get(id) else { continue };
            let placed = self.records.get(caster.record);
            if self.edit.wrapping_sub(caster.changed_at) > REST_EDITS
                && self.move_to(id, Layer::Still)?
            {
                self.publish(id, placed)?;
            } else {
                self.movers.push(id);
            }
        }
        Ok(())
    }

    /// Returns whether there was room. A caster is drawn rightly in either layer.
    fn move_to(&mut self, id: CasterId, layer: Layer) -> Result<bool, Error> {
        let caster = self.casters.get_mut(id)?;
        let Some(record) = self.records.allocate(layer, self.most_casters) else {
            return Ok(false);
        };
        self.records.free(caster.record, caster.layer);
        (caster.record, caster.layer) = (record, layer);
        Ok(true)
    }

    /// Writes its record, with the transform and the mask of `placed`.
    fn publish(&mut self, id: CasterId, placed: GpuCaster) -> Result<(), Error> {
        let Caster { mesh, visible, record, layer, .. } = *self.casters.get(id)?;
        let mesh = self.meshes.get(mesh)?;
        let is_drawn = visible && !mesh.bounds.is_empty();
        let placed = GpuCaster {
            mesh: if is_drawn { mesh.words.start } else { 0 },
            alpha_image: mesh.image_address,
            cutoff: mesh.cutoff,
            layer: layer as u16,
            ..placed
        };
        self.records.set_box(record, mesh.bounds);
        self.records.write(record, placed);
        Ok(())
    }
}

fn unused<Used: Handle, User: Handle>(users: usize) -> Result<(), Error> {
    match users {
        0 => Ok(()),
        _ => Err(Error::InUse { kind: Used::KIND, users, user_kind: User::KIND }),
    }
}
