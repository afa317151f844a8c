//! Skins and morph targets: how a mesh may bend, and how one instance of it is bent.

use glam::{Affine3A, DVec3, Mat3A, Mat4, Vec3, Vec3A};

use crate::{Bounds, Mesh};

/// Four of the joints that carry a vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Influence {
    /// Indices into [`Pose::joints`].
    pub joints: [u16; 4],
    /// None is negative, and all of a vertex's add up to 1.
    pub weights: [f32; 4],
}

/// What a morph target adds to a mesh at weight 1. Each list is empty or has one entry for each
/// position.
#[derive(Clone, Debug, Default)]
pub struct Morph {
    /// Added to the positions.
    pub positions: Vec<[f32; 3]>,
    /// Added to the normals.
    pub normals: Vec<[f32; 3]>,
}

/// The shape of one instance: its mesh is morphed, then skinned, then placed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pose {
    /// An index into the instances. None has two poses.
    pub instance: usize,
    /// Where each joint takes the mesh's positions, in mesh space. It has every joint that the
    /// mesh names, or is empty to leave the mesh unskinned.
    pub joints: Vec<Affine3A>,
    /// The weight of each morph target. Those left out are 0.
    pub weights: Vec<f32>,
}

impl Mesh {
    /// A copy in this pose, with no skin or morph targets.
    #[must_use]
    pub fn posed(&self, pose: &Pose) -> Self {
        let (mut positions, mut normals) = (self.positions.clone(), self.normals.clone());
        for (morph, &weight) in self.morphs.iter().zip(&pose.weights) {
            let pairs = positions.iter_mut().zip(&morph.positions);
            for (value, &change) in pairs.chain(normals.iter_mut().zip(&morph.normals)) {
                *value = (Vec3::from(*value) + Vec3::from(change) * weight).into();
            }
        }
        for (vertex, position) in positions.iter_mut().enumerate() {
            let blend = self.blend(vertex, &pose.joints);
            *position = blend.transform_point3((*position).into()).into();
            if let Some(normal) = normals.get_mut(vertex) {
                *normal = (cofactors(blend) * Vec3A::from(*normal)).normalize_or_zero().into();
            }
        }
        Self {
            positions,
            normals,
            uvs: self.uvs.clone(),
            colors: self.colors.clone(),
            indices: self.indices.clone(),
            material: self.material.clone(),
            ..Self::default()
        }
    }

    /// The joints that carry a vertex, each with its weight.
    pub(crate) fn carriers(&self, vertex: usize) -> impl Iterator<Item = (usize, f32)> {
        let pairs = move |set: &Vec<Influence>| {
            set[vertex].joints.map(usize::from).into_iter().zip(set[vertex].weights)
        };
        self.skin.iter().flat_map(pairs).filter(|&(_, weight)| weight > 0.0)
    }

    fn blend(&self, vertex: usize, joints: &[Affine3A]) -> Mat4 {
        let share =
            |(joint, weight)| joints.get(joint).map(|&it: &Affine3A| Mat4::from(it) * weight);
        self.carriers(vertex).filter_map(share).reduce(|a, b| a + b).unwrap_or(Mat4::IDENTITY)
    }
}

/// Turns normals under any scale or shear.
fn cofactors(transform: Mat4) -> Mat3A {
    let Mat3A { x_axis: x, y_axis: y, z_axis: z } = Mat3A::from_mat4(transform);
    Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y))
}

/// Bounds a mesh in any pose, at a cost that depends on its joints and not on its vertices.
#[derive(Clone, Debug)]
pub struct Reach {
    rest: Bounds,
    /// Around the vertices that each joint carries.
    joints: Vec<Option<Bounds>>,
    /// Around each morph target's changes.
    morphs: Vec<Option<Bounds>>,
}

impl Reach {
    /// `None` for a mesh with no positions.
    pub fn of(mesh: &Mesh) -> Option<Self> {
        let point = |&position: &[f32; 3]| Vec3::from(position).as_dvec3();
        let mut joints: Vec<Option<Bounds>> = Vec::new();
        for (vertex, at) in mesh.positions.iter().map(point).enumerate() {
            for (joint, _) in mesh.carriers(vertex) {
                joints.resize(joints.len().max(joint + 1), None);
                let own = Bounds { min: at, max: at };
                joints[joint] = Some(joints[joint].map_or(own, |known| known.union(own)));
            }
        }
        let around = |positions: &[[f32; 3]]| Bounds::around(positions.iter().map(point));
        let morphs = mesh.morphs.iter().map(|morph| around(&morph.positions)).collect();
        Some(Self { rest: around(&mesh.positions)?, joints, morphs })
    }

    /// A mesh-space box around the mesh in a pose, or at rest.
    pub fn bounds(&self, pose: Option<&Pose>) -> Bounds {
        let Some(pose) = pose else { return self.rest };
        let (mut down, mut up) = (DVec3::ZERO, DVec3::ZERO);
        for (changes, &weight) in self.morphs.iter().zip(&pose.weights) {
            let Some(Bounds { min, max }) = *changes else { continue };
            let [a, b] = [min, max].map(|corner| corner * f64::from(weight));
            (down, up) = (down + a.min(b), up + a.max(b));
        }
        let morphed = |rest: Bounds| Bounds { min: rest.min + down, max: rest.max + up };
        // A skinned vertex is a mean of where its joints take it, so it is among their boxes.
        let carried = self.joints.iter().zip(&pose.joints).filter_map(|(rest, &joint)| {
            Some(morphed((*rest)?).transformed(&Mat4::from(joint).as_dmat4()))
        });
        let Bounds { min, max } = carried.reduce(Bounds::union).unwrap_or(morphed(self.rest));
        // Posing is done in f32.
        let rounding = 1e-5 * min.abs().max(max.abs()).max_element();
        Bounds { min: min - rounding, max: max + rounding }
    }
}
