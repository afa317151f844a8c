//! Posed casters, whose positions the host keeps in a buffer.
//!
//! Each has its own copy of its mesh in the heap. Every frame copies the positions into that, fits
//! its boxes and any tree to them, and hashes them, which is how the cache learns of a change.

pub mod batch;

use std::collections::HashMap;
use std::ops::Range;

use batch::Batch;
use bytemuck::cast_slice;
use glam::Vec3;

use super::heap::{Heap, Word};
use super::meshes::Mesh;
use super::prepared::Facts;
use super::trees::Trees;
use super::{Bounds, MAX_COORDINATE};
use crate::error::{require, within};
use crate::gpu::{Buffer, Recorder, most_bindable_bytes};
use crate::handle::Handle;
use crate::{CasterId, Error, MeshId, Stage};

/// What one dispatch reaches.
const MAX_POSED: u64 = 65_535;

/// Where a caster's positions are: three `f32`s for each vertex of its mesh, in the mesh's space.
///
/// They are read in every [`render`](crate::Shadows::render), so record your skinning before that.
/// A triangle with a NaN corner casts nothing.
#[derive(Clone, Copy, Debug)]
pub struct Pose<'a> {
    /// It needs `BufferUsages::STORAGE`.
    pub buffer: &'a wgpu::Buffer,
    /// Bytes to the first position, a multiple of 4.
    pub offset: u64,
    /// Bytes from each position to the next, a multiple of 4 from 12.
    pub stride: u32,
    /// The lowest and the highest corner of a box that holds the positions. It may be loose, such
    /// as one for a whole animation: it tells the lights how far the scene extends, and rays
    /// where to look.
    pub bounds: [[f32; 3]; 2],
}

impl Pose<'_> {
    fn check(&self, vertices: u64, most_bytes: u64) -> Result<(), Error> {
        let Self { buffer, offset, stride, bounds: [low, high] } = *self;
        let is_storage = buffer.usage().contains(wgpu::BufferUsages::STORAGE);
        require(is_storage, "the pose's buffer usage", buffer.usage(), "a set with STORAGE")?;
        within(buffer.size(), most_bytes, "bytes of a pose's buffer", "split it")?;
        require(offset % 4 == 0, "the pose's offset", offset, "a multiple of 4")?;
        require(
            stride % 4 == 0 && stride >= 12,
            "the pose's stride",
            stride,
            "a multiple of 4, from 12",
        )?;
        let end = offset.saturating_add(vertices.saturating_sub(1) * u64::from(stride) + 12);
        let allowed = format_args!("a multiple of 4 and at least {end}, for {vertices} vertices");
        let fits = buffer.size() >= end && buffer.size() % 4 == 0;
        require(fits, "the size of the pose's buffer", buffer.size(), allowed)?;
        let limit = Vec3::splat(MAX_COORDINATE as f32);
        let corners = [-limit, low.into(), high.into(), limit];
        let valid = corners.array_windows().all(|&[a, b]| a.cmple(b).all());
        let allowed =
            format_args!("the lowest corner and then the highest, within ±{MAX_COORDINATE:e}");
        require(valid, "the pose's bounds", self.bounds, allowed)
    }
}

struct Posed {
    mesh: MeshId,
    /// The address of that.
    original: u32,
    facts: Facts,
    copy: Range<u32>,
    source: (wgpu::Buffer, u64, u32),
    bounds: Bounds,
}

pub struct Poses {
    posed: HashMap<CasterId, Posed>,
    /// The trees of those that are traced, by the address of their copy.
    pub trees: HashMap<u32, Range<u32>>,
    /// The full level of detail of each of their meshes, and then any tree.
    meshes: HashMap<MeshId, Buffer>,
    /// `None` if they must be made again.
    batches: Option<Vec<Batch>>,
    extents: Buffer,
    /// Copies that are no longer used, and the uploads since. A view that was recorded earlier for
    /// the same submission may still write them.
    retired: Vec<(Range<u32>, usize)>,
    most_bytes: u64,
}

impl Poses {
    pub fn new(device: &wgpu::Device) -> Self {
        let (posed, trees, meshes, batches, retired) = Default::default();
        let extents = Buffer::empty(device, "sciara extents");
        Self {
            posed,
            trees,
            meshes,
            batches,
            extents,
            retired,
            most_bytes: most_bindable_bytes(device),
        }
    }

    /// Returns whether the caster's record must change.
    pub fn set(
        &mut self,
        heap: &mut Heap,
        caster: CasterId,
        (mesh, stored): (MeshId, &Mesh),
        pose: &Pose,
    ) -> Result<bool, Error> {
        let facts = stored.facts;
        pose.check(facts.vertices, self.most_bytes)?;
        let source = (pose.buffer.clone(), pose.offset, pose.stride);
        let bounds = Bounds::around(pose.bounds.map(|corner| Vec3::from(corner).as_dvec3()));
        if let Some(old) = self.posed.get_mut(&caster) {
            self.batches.take_if(|_| old.source != source);
            old.source = source;
            return Ok(std::mem::replace(&mut old.bounds, bounds) != bounds);
        }
        within(self.posed.len() as u64 + 1, MAX_POSED, "posed casters", "merge or remove some")?;
        let bytes = u64::from(facts.full_words) * size_of::<Word>() as u64;
        within(bytes, self.most_bytes, "bytes of one posed mesh", "split it")?;
        let words = heap.get(stored.words.start..stored.words.start + facts.full_words).to_vec();
        let copy = heap.insert(&words)?;
        self.posed.insert(
            caster,
            Posed { mesh, original: stored.words.start, facts, copy, source, bounds },
        );
        self.batches = None;
        Ok(true)
    }

    /// Returns whether it was posed.
    pub fn remove(&mut self, caster: CasterId) -> bool {
        let Some(old) = self.posed.remove(&caster) else { return false };
        self.retired.extend(self.trees.remove(&old.copy.start).map(|tree| (tree, 0)));
        self.retired.push((old.copy, 0));
        self.batches = None;
        true
    }

    /// Those that are still traced get new ones in the next upload.
    pub fn drop_trees(&mut self) {
        self.retired.extend(self.trees.drain().map(|(_, tree)| (tree, 0)));
        self.meshes.clear();
        self.batches = None;
    }

    /// The address of a posed caster's copy, and its box.
    pub fn get(&self, caster: CasterId) -> Option<(u32, Bounds)> {
        self.posed.get(&caster).map(|posed| (posed.copy.start, posed.bounds))
    }

    pub fn is_empty(&self) -> bool {
        self.posed.is_empty()
    }

    /// A submission has at most one upload for each of the `views`.
    pub fn upload(
        &mut self,
        (device, queue): (&wgpu::Device, &wgpu::Queue),
        (heap, trees): (&mut Heap, &mut Trees),
        views: usize,
    ) -> Result<(), Error> {
        self.retired.iter_mut().for_each(|(_, uploads)| *uploads += 1);
        self.retired
            .extract_if(.., |(_, uploads)| *uploads >= views)
            .for_each(|(copy, _)| heap.remove(copy));
        if self.batches.is_some() {
            return Ok(());
        }
        self.copy_trees(heap, trees)?;
        let mut all = Vec::from_iter(self.posed.values());
        all.sort_by_key(|posed| (posed.mesh.slot(), &posed.source.0, posed.copy.start));
        let mut known = std::mem::take(&mut self.meshes);
        let batch = |alike: &[&Posed]| {
            let Posed { mesh, facts, copy, source: (positions, ..), .. } = alike[0];
            let tree_of = |copy: &Range<u32>| self.trees.get(&copy.start).cloned().unwrap_or(0..0);
            let upload = || {
                let words = [heap.get(copy.clone()), heap.get(tree_of(copy))].concat();
                Buffer::holding(device, queue, "sciara posed mesh", cast_slice(&words))
            };
            let rest = self
                .meshes
                .entry(*mesh)
                .or_insert_with(|| known.remove(mesh).unwrap_or_else(upload));
            let entry = |Posed { copy, source: (_, offset, stride), .. }: &&Posed| {
                [
                    copy.start,
                    (offset / 4) as u32,
                    stride / 4,
                    facts.vertex_words(),
                    tree_of(copy).start,
                    tree_of(copy).len() as u32,
                ]
            };
            let list = Vec::from_iter(alike.iter().map(entry));
            Batch::new(
                (device, queue),
                positions.clone(),
                (wgpu::Buffer::clone(rest), facts.clusters),
                &list,
            )
        };
        let alike = all.chunk_by(|a, b| (a.mesh, &a.source.0) == (b.mesh, &b.source.0));
        let batches = Vec::from_iter(alike.map(batch));
        self.extents.reserve(
            device,
            batches.iter().map(Batch::extent_bytes).fold(batch::EXTENT_BYTES, u64::max),
        );
        self.batches = Some(batches);
        Ok(())
    }

    /// Gives each that is traced its own copy of its mesh's tree.
    fn copy_trees(&mut self, heap: &mut Heap, trees: &mut Trees) -> Result<(), Error> {
        for Posed { original, facts, copy, .. } in self.posed.values() {
            let is_traced = facts.clusters > 0 && trees.traces(facts.is_translucent);
            if is_traced && !self.trees.contains_key(&copy.start) {
                let tree = trees.of_mesh(heap, *original, facts.vertex_words())?;
                let bytes = ((copy.len() + tree.len()) * size_of::<Word>()) as u64;
                within(
                    bytes,
                    self.most_bytes,
                    "bytes of one posed mesh with its tree",
                    "split it",
                )?;
                let words = heap.get(tree).to_vec();
                self.trees.insert(copy.start, heap.insert(&words)?);
            }
        }
        Ok(())
    }

    pub fn record(&mut self, recorder: &mut Recorder, geometry: &wgpu::TextureView) {
        if !self.is_empty() {
            let mut pass = recorder.pass(Stage::Casters);
            for batch in self.batches.iter_mut().flatten() {
                batch.record(&mut pass, &self.extents, geometry);
            }
        }
    }

    pub fn bytes(&self) -> u64 {
        let (meshes, batches) = (self.meshes.values(), self.batches.iter().flatten());
        meshes.map(|mesh| mesh.size()).chain(batches.map(Batch::bytes)).sum::<u64>()
            + self.extents.size()
    }
}
