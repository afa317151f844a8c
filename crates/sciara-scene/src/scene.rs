//! A scene as flat lists: meshes, their placements, and what lights and sees them.

use glam::{DMat4, DVec3, Vec3};
use image::RgbaImage;

use crate::{Bounds, Camera, Material, Script};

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
}

impl Mesh {
    /// The box around its positions, if it has any.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.positions.iter().map(|&position| Vec3::from(position).as_dvec3()))
    }
}

/// One placement of a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instance {
    /// An index into [`Scene::meshes`].
    pub mesh: usize,
    /// An affine transform.
    pub world_from_mesh: DMat4,
}

/// A distant disc of light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// A unit vector.
    pub towards: DVec3,
    /// The angle across the disc; 0 gives hard shadows.
    pub diameter_radians: f64,
}

impl Sun {
    /// The real sun's diameter as seen from the Earth.
    pub const DIAMETER_DEGREES: f64 = 0.53;

    /// A sun of the real one's size, in a direction of any length but zero.
    pub fn towards(direction: DVec3) -> Self {
        // Scaled first, so that squaring cannot overflow or underflow.
        let towards = (direction / direction.abs().max_element()).normalize();
        Self { towards, diameter_radians: Self::DIAMETER_DEGREES.to_radians() }
    }

    /// A sun above the horizon by `elevation`, turned from +Z towards +X by `azimuth`.
    pub fn at_degrees(elevation: f64, azimuth: f64) -> Self {
        let (up, level) = elevation.to_radians().sin_cos();
        let (x, z) = azimuth.to_radians().sin_cos();
        Self::towards(DVec3::new(x * level, up, z * level))
    }
}

impl Default for Sun {
    /// To one side of the camera that frames a scene, so that its shadows show.
    fn default() -> Self {
        Self::at_degrees(35.0, -55.0)
    }
}

/// One of a file's lights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Light {
    /// A directional light.
    Sun(Sun),
    /// A point or spot light. The tools do not draw these; it keeps the others' numbers.
    Lamp,
}

/// Everything that the tools draw.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// Geometry.
    pub meshes: Vec<Mesh>,
    /// Placements of the meshes.
    pub instances: Vec<Instance>,
    /// What materials' textures point to.
    pub images: Vec<RgbaImage>,
    /// Cameras, in the file's order.
    pub cameras: Vec<Camera>,
    /// Lights, in the file's order.
    pub lights: Vec<Light>,
    /// Whether the file has animations. They are not played.
    pub animated: bool,
    /// What moves in a built-in scene.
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

    /// The box around each instance; `None` for an empty mesh.
    pub fn instance_bounds(&self) -> Vec<Option<Bounds>> {
        let meshes: Vec<_> = self.meshes.iter().map(Mesh::bounds).collect();
        let placed = |at: &Instance| Some(meshes[at.mesh]?.transformed(&at.world_from_mesh));
        self.instances.iter().map(placed).collect()
    }

    /// The box around everything, or a unit box where that has no size.
    pub fn bounds(&self) -> Bounds {
        let all = self.instance_bounds().into_iter().flatten().reduce(Bounds::union);
        all.filter(|bounds| bounds.radius() > 0.0)
            .unwrap_or(Bounds { min: DVec3::splat(-0.5), max: DVec3::splat(0.5) })
    }
}
