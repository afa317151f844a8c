//! A scene as flat lists: meshes, their placements, and what lights and sees them.

use glam::{DMat4, DVec3};
use image::RgbaImage;

use crate::{Bounds, Camera, Influence, Light, Material, Morph, Pose, Reach, Script};

/// Indexed triangles with one material. Each optional attribute is empty or has one entry for
/// each position.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    /// Vertex positions.
    pub positions: Vec<[f32; 3]>,
    /// Shading normals. Without them, triangles are flat.
    pub normals: Vec<[f32; 3]>,
    /// Coordinates into the material's textures, with any texture transform applied.
    pub uvs: Vec<[f32; 2]>,
    /// Linear vertex colours.
    pub colors: Vec<[f32; 4]>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
    /// Its look.
    pub material: Material,
    /// The joints that carry it, in sets of four. Each set has one entry for each position.
    pub skin: Vec<Vec<Influence>>,
    /// Morph targets.
    pub morphs: Vec<Morph>,
    /// Whether it is a cartoon outline: a black shell round other meshes, inside out, that is meant to
    /// be seen only from within.
    pub is_outline: bool,
    /// What it is, where that changes how it is drawn.
    pub role: Role,
}

/// Only a solid casts shadows. All receive them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// Anything else.
    #[default]
    Solid,
    /// Paint on a solid.
    Marking,
    /// A pane with a room behind it, which is lit at night.
    Window,
    /// It glows in its own colour at night, and may have a lamp inside.
    Bulb,
    /// A level sheet that ripples.
    Water,
}

/// One placement of a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instance {
    /// An index into [`Scene::meshes`].
    pub mesh: usize,
    /// An affine transform.
    pub world_from_mesh: DMat4,
}

/// Everything that the tools draw.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// Geometry.
    pub meshes: Vec<Mesh>,
    /// Placements of the meshes.
    pub instances: Vec<Instance>,
    /// The shapes of the instances that are skinned or morphed.
    pub poses: Vec<Pose>,
    /// What materials' textures point to.
    pub images: Vec<RgbaImage>,
    /// Cameras, in the file's order.
    pub cameras: Vec<Camera>,
    /// Lights, in the file's order.
    pub lights: Vec<Light>,
    /// What moves.
    pub script: Script,
}

impl Scene {
    /// Adds a mesh without placing it, and returns its index.
    pub fn add_mesh(&mut self, mesh: Mesh) -> usize {
        self.meshes.push(mesh);
        self.meshes.len() - 1
    }

    /// Places a mesh.
    pub fn place(&mut self, mesh: usize, world_from_mesh: DMat4) {
        self.instances.push(Instance { mesh, world_from_mesh });
    }

    /// Adds a mesh and places it once.
    pub fn add(&mut self, mesh: Mesh, world_from_mesh: DMat4) {
        let mesh = self.add_mesh(mesh);
        self.place(mesh, world_from_mesh);
    }

    /// Triangles drawn, counting instances.
    pub fn triangle_count(&self) -> u64 {
        self.instances.iter().map(|placed| self.meshes[placed.mesh].indices.len() as u64 / 3).sum()
    }

    /// Each instance's pose, if it has one.
    pub fn instance_poses(&self) -> Vec<Option<&Pose>> {
        let mut poses = vec![None; self.instances.len()];
        self.poses.iter().for_each(|pose| poses[pose.instance] = Some(pose));
        poses
    }

    /// A box around each instance, which is loose if it is posed; `None` for an empty mesh.
    pub fn instance_bounds(&self) -> Vec<Option<Bounds>> {
        let meshes: Vec<_> = self.meshes.iter().map(Reach::of).collect();
        let placed = |(at, pose): (&Instance, _)| {
            Some(meshes[at.mesh].as_ref()?.bounds(pose).transformed(&at.world_from_mesh))
        };
        self.instances.iter().zip(self.instance_poses()).map(placed).collect()
    }

    /// The box around everything, or a unit box where that has no size.
    pub fn bounds(&self) -> Bounds {
        let all = self.instance_bounds().into_iter().flatten().reduce(Bounds::union);
        all.filter(|bounds| bounds.radius() > 0.0)
            .unwrap_or(Bounds { min: DVec3::splat(-0.5), max: DVec3::splat(0.5) })
    }
}
