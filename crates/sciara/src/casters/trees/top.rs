//! A tree of casters, packed as `trees.wgsl` reads it.

use std::ops::Range;

use glam::{Mat3, Vec3};
use obvhs::aabb::Aabb;
use obvhs::ploc::PlocSearchDistance;

use super::flatten::{Node, flatten};
use crate::casters::Bounds;
use crate::casters::heap::Word;
use crate::casters::placement::GpuCaster;
use crate::casters::prepared::word;

pub struct Leaf {
    pub record: GpuCaster,
    pub bounds: Bounds,
    pub mesh_from_world: Mat3,
    /// Where its mesh's tree is.
    pub tree: Range<u32>,
}

/// It ends with room for a [`link`].
pub fn build(leaves: &[Leaf], search: PlocSearchDistance) -> Vec<Word> {
    let padded = |Leaf { bounds: Bounds { min, max }, .. }: &Leaf| {
        // For the rounding of the box, and of a ray's origin near it.
        let rounding = 4e-7 * min.abs().max(max.abs()).max_element();
        Aabb::new((*min - rounding).as_vec3a(), (*max + rounding).as_vec3a())
    };
    let boxes = Vec::from_iter(leaves.iter().map(padded));
    let (mut words, mut open) = (Vec::<Word>::new(), Vec::new());
    flatten(&boxes, search, false, |node| match node {
        Node::Open(Aabb { min, max }) => {
            open.push(words.len());
            words.extend([word(min.into(), 0), word(max.into(), 0)]);
        }
        Node::Close => {
            let start = open.pop().unwrap_or_default();
            words[start][3] = (words.len() - start) as u32;
        }
        Node::Item(at) => {
            let (Leaf { record, tree, mesh_from_world, .. }, Aabb { min, max }) =
                (&leaves[at], boxes[at]);
            let record: [Word; 5] = bytemuck::cast(GpuCaster { version: tree.end, ..*record });
            words.extend([word(min.into(), 10), word(max.into(), tree.start)]);
            words.extend(record);
            words.extend([0, 1, 2].map(|axis| word(mesh_from_world.col(axis), 0)));
        }
    });
    words.extend(link(0, 0));
    words
}

/// A box that no ray meets, for the address `from`, whose end is at `to`.
pub fn link(from: u32, to: u32) -> [Word; 2] {
    let nowhere = Vec3::new(3e18, -2e18, 1e18);
    [word(nowhere, to.wrapping_sub(from)), word(nowhere, 0)]
}
