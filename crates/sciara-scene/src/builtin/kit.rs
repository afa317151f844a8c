//! Models: a few meshes, one for each material, that are placed together.

use glam::{DMat4, DQuat, DVec3};

use crate::{Material, Mesh, Scene, Shapes};

/// The shapes of one model, by material.
pub struct Parts {
    pub matte: Shapes,
    pub glossy: Shapes,
}

impl Parts {
    pub fn new() -> Self {
        let glossy = Material { roughness: 0.2, metallic: 0.25, ..Material::default() };
        Self { matte: Shapes::default(), glossy: Shapes::new(glossy) }
    }

    pub fn add_to(mut self, scene: &mut Scene) -> Model {
        Model::new(scene, [self.matte.finish(), self.glossy.finish()])
    }
}

/// Meshes of a scene.
pub struct Model(Vec<usize>);

impl Model {
    pub fn new(scene: &mut Scene, meshes: impl IntoIterator<Item = Mesh>) -> Self {
        let drawn = meshes.into_iter().filter(|mesh| !mesh.indices.is_empty());
        Self(drawn.map(|mesh| scene.add_mesh(mesh)).collect())
    }

    pub fn place(&self, scene: &mut Scene, world_from_model: DMat4) {
        for &mesh in &self.0 {
            scene.place(mesh, world_from_model);
        }
    }
}

/// Turned about Y, then moved.
pub fn pose(position: [f64; 3], degrees: f64) -> DMat4 {
    let turn = DQuat::from_rotation_y(degrees.to_radians());
    DMat4::from_rotation_translation(turn, DVec3::from(position))
}

/// One of `choices`.
pub fn pick<'a, T>(random: &mut fastrand::Rng, choices: &'a [T]) -> &'a T {
    // Drawn as u32, so that 32-bit and 64-bit machines build the same scene.
    &choices[random.u32(..choices.len() as u32) as usize]
}
