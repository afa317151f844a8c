//! Keeps meshes and images in the heap, and counts their users.

use std::ops::Range;

use super::heap::{Heap, Word};
use super::prepared::{Facts, Load};
use super::{AlphaImage, PreparedMesh};
use crate::error::within;
use crate::handle::{Slots, unused};
use crate::{CasterId, Error, ImageId, MeshId};

/// The most culling jobs: four suns' worth, with room to grow, fit the smallest storage binding.
const MAX_JOBS: u64 = 1_600_000;

struct Image {
    words: Range<u32>,
    meshes: usize,
}

pub struct Mesh {
    pub words: Range<u32>,
    pub facts: Facts,
    /// 0 if it is opaque.
    pub image_address: u32,
    casters: usize,
}

pub struct Meshes {
    opaque_image: u32,
    images: Slots<ImageId, Image>,
    meshes: Slots<MeshId, Mesh>,
    /// That of every use of a mesh.
    pub load: Load,
}

impl Meshes {
    pub fn new(heap: &mut Heap) -> Result<Self, Error> {
        let (images, meshes, load) = Default::default();
        Ok(Self {
            opaque_image: heap.insert(&AlphaImage::OPAQUE.pack()?)?.start,
            images,
            meshes,
            load,
        })
    }

    pub fn add_image(&mut self, heap: &mut Heap, packed: &[Word]) -> Result<ImageId, Error> {
        Ok(self.images.insert(Image { words: heap.insert(packed)?, meshes: 0 }))
    }

    pub fn remove_image(&mut self, heap: &mut Heap, image: ImageId) -> Result<(), Error> {
        unused::<ImageId, MeshId>(self.images.get(image)?.meshes)?;
        heap.remove(self.images.remove(image)?.words);
        Ok(())
    }

    pub fn add(&mut self, heap: &mut Heap, mesh: &PreparedMesh) -> Result<MeshId, Error> {
        let facts = mesh.facts;
        let image = facts.image.flatten().map(|image| self.images.get_mut(image)).transpose()?;
        let words = heap.insert(&mesh.words)?;
        let image_address = match image {
            Some(image) => {
                image.meshes += 1;
                image.words.start
            }
            None => facts.image.map_or(0, |_| self.opaque_image),
        };
        Ok(self.meshes.insert(Mesh { words, facts, image_address, casters: 0 }))
    }

    pub fn remove(&mut self, heap: &mut Heap, mesh: MeshId) -> Result<(), Error> {
        unused::<MeshId, CasterId>(self.meshes.get(mesh)?.casters)?;
        let mesh = self.meshes.remove(mesh)?;
        heap.remove(mesh.words);
        if let Some(image) = mesh.facts.image.flatten() {
            self.images.get_mut(image)?.meshes -= 1;
        }
        Ok(())
    }

    pub fn get(&self, mesh: MeshId) -> Result<&Mesh, Error> {
        self.meshes.get(mesh)
    }

    /// Counts a caster as using a mesh.
    pub fn hold(&mut self, mesh: MeshId) -> Result<(), Error> {
        let mesh = self.meshes.get_mut(mesh)?;
        let jobs = self.load.jobs + mesh.facts.load.jobs;
        let what = "groups of 2,048 triangles, counting each caster's";
        within(jobs, MAX_JOBS, what, "remove casters or use simpler meshes")?;
        self.load = Load { jobs, clusters: self.load.clusters + mesh.facts.load.clusters };
        mesh.casters += 1;
        Ok(())
    }

    pub fn release(&mut self, mesh: MeshId) -> Result<(), Error> {
        let mesh = self.meshes.get_mut(mesh)?;
        self.load.jobs -= mesh.facts.load.jobs;
        self.load.clusters -= mesh.facts.load.clusters;
        mesh.casters -= 1;
        Ok(())
    }
}
