//! The trees that rays go through: one for each mesh, under a few of casters. They lie in the heap,
//! and only the casters that are traced have them.

mod flatten;
mod hardware;
pub mod mesh;
mod top;

use std::collections::HashMap;
use std::ops::Range;

use glam::{DMat3, IVec3};
use hardware::DeviceTrees;
use obvhs::ploc::PlocSearchDistance;
use top::Leaf;

use super::heap::{Heap, Word};
use super::placement::{GpuCaster, POSED, TRANSLUCENT};
use super::records::{Layer, Records};
use crate::Error;

/// The word that says where rays start. The next is the anchor.
pub const ADDRESS: u32 = 18;

/// Casters are sorted among several trees, so that a frame builds only those that have changed. A ray
/// goes through them in this order, from the first that concerns it.
#[derive(Clone, Copy, PartialEq)]
pub enum Set {
    Still,
    Moving,
    /// Posed, or with an effect.
    Deforming,
    StillTranslucent,
    MovingTranslucent,
}

const SETS: [Set; 5] =
    [Set::Still, Set::Moving, Set::Deforming, Set::StillTranslucent, Set::MovingTranslucent];

pub const RIGID: [Set; 2] = [Set::Still, Set::Moving];

impl Set {
    /// `None` if it is not drawn.
    #[inline]
    pub fn of(record: &GpuCaster) -> Option<Self> {
        let moves = record.has(Layer::Moving as u16);
        (record.mesh != 0).then_some(match record.has(TRANSLUCENT) {
            true if moves => Self::MovingTranslucent,
            true => Self::StillTranslucent,
            false if record.has(POSED) || record.effect != 0 => Self::Deforming,
            false if moves => Self::Moving,
            false => Self::Still,
        })
    }

    pub fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// Which casters rays go through, and by what.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tracing {
    #[default]
    Translucent,
    All,
    /// The rigid opaque ones have the device's trees as well.
    AllWithDevice,
}

#[derive(Default)]
pub struct Trees {
    /// By the address of their mesh.
    meshes: HashMap<u32, Range<u32>>,
    tops: [Option<Range<u32>>; SETS.len()],
    /// A bit for each set that must be built again.
    stale: u8,
    /// What the casters' boxes are measured from. It is near them, where f32 is precise.
    anchor: IVec3,
    tracing: Tracing,
    pub on_device: DeviceTrees,
}

impl Trees {
    /// `heap` must hold only the section planes.
    pub fn new(heap: &mut Heap) -> Result<Self, Error> {
        heap.insert(&[Word::default(); 2]).map(|_| Self::default())
    }

    pub fn traces(&self, is_translucent: bool) -> bool {
        is_translucent || self.tracing != Tracing::Translucent
    }

    pub fn has_tints(&self) -> bool {
        self.tops[Set::StillTranslucent as usize..].iter().any(Option::is_some)
    }

    /// Returns whether that is a change.
    pub fn set_tracing(&mut self, heap: &mut Heap, wanted: Tracing) -> bool {
        let differs = std::mem::replace(&mut self.tracing, wanted) != wanted;
        if differs {
            self.meshes.drain().for_each(|(_, tree)| heap.remove(tree));
            (self.stale, self.on_device) = (u8::MAX, DeviceTrees::default());
        }
        differs
    }

    /// The tree of the mesh at `address`, which is built if this is its first use.
    pub fn of_mesh(
        &mut self,
        heap: &mut Heap,
        address: u32,
        vertex_words: u32,
    ) -> Result<Range<u32>, Error> {
        if let Some(tree) = self.meshes.get(&address) {
            return Ok(tree.clone());
        }
        let tree =
            heap.insert(&mesh::build(&heap.words.values()[address as usize..], vertex_words))?;
        self.meshes.insert(address, tree.clone());
        Ok(tree)
    }

    pub fn remove_mesh(&mut self, heap: &mut Heap, address: u32) {
        self.meshes.remove(&address).into_iter().for_each(|tree| heap.remove(tree));
        self.on_device.remove(address);
    }

    /// Builds the sets that have changed. `posed` has the tree of each posed copy of a mesh.
    pub fn update(
        &mut self,
        (device, heap): (&wgpu::Device, &mut Heap),
        records: &mut Records,
        posed: &HashMap<u32, Range<u32>>,
    ) -> Result<(), Error> {
        self.stale |= records.take_changed_sets();
        if self.stale == 0 {
            return Ok(());
        }
        let all = records.bounds();
        if !all.is_empty()
            && all.centre().distance(self.anchor.into()) > 4.0 * all.size().length() + 2.0
        {
            (self.anchor, self.stale) = (all.centre().as_ivec3(), u8::MAX);
        }
        for set in SETS {
            if self.stale & set.bit() != 0 {
                self.build((device, heap), set, records, posed)?;
            }
        }
        self.stale = 0;
        let mut starts = [0; SETS.len() + 1];
        for (at, top) in self.tops.iter().enumerate().rev() {
            starts[at] = top.as_ref().map_or(starts[at + 1], |top| {
                heap.set(top.end - 2, &top::link(top.end - 2, starts[at + 1]));
                top.start
            });
        }
        let [all, deforming, translucent] =
            [Set::Still, Set::Deforming, Set::StillTranslucent].map(|set| starts[set as usize]);
        heap.set(
            ADDRESS,
            &[[all, deforming, translucent, 0], self.anchor.as_uvec3().extend(0).into()],
        );
        Ok(())
    }

    fn build(
        &mut self,
        (device, heap): (&wgpu::Device, &mut Heap),
        set: Set,
        records: &Records,
        posed: &HashMap<u32, Range<u32>>,
    ) -> Result<(), Error> {
        self.tops[set as usize].take().into_iter().for_each(|top| heap.remove(top));
        let is_translucent = matches!(set, Set::StillTranslucent | Set::MovingTranslucent);
        if !self.traces(is_translucent) {
            return Ok(());
        }
        let mut leaves = Vec::new();
        for (index, record) in records.in_set(set) {
            let Some(axes) = record.thickened() else { continue };
            let tree = match posed.get(&record.mesh) {
                Some(tree) => tree.clone(),
                None => self.of_mesh(heap, record.mesh, record.vertex_words())?,
            };
            if self.tracing == Tracing::AllWithDevice && RIGID.contains(&set) {
                self.on_device.add(device, &record, &heap.words.values()[record.mesh as usize..]);
            }
            let (bounds, mesh_from_world) = (
                records.world_box(index).mapped(&DMat3::IDENTITY, -self.anchor.as_dvec3()),
                axes.inverse().as_mat3(),
            );
            leaves.push(Leaf { record, bounds, mesh_from_world, tree });
        }
        let search = match set {
            Set::Still | Set::StillTranslucent => PlocSearchDistance::Medium,
            _ => PlocSearchDistance::Minimum,
        };
        if !leaves.is_empty() {
            self.tops[set as usize] = Some(heap.insert(&top::build(&leaves, search))?);
        }
        Ok(())
    }
}
