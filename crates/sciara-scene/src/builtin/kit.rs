//! Models: a few meshes, one for each material, that are placed together.

use glam::{DMat4, DQuat, DVec3};

use crate::{Instance, Material, Mesh, Scene, Shapes};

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

/// Meshes of a scene, each with its place in the model.
pub struct Model(Vec<(usize, DMat4)>);

impl Model {
    pub fn new(scene: &mut Scene, meshes: impl IntoIterator<Item = Mesh>) -> Self {
        let drawn = meshes.into_iter().filter(|mesh| !mesh.indices.is_empty());
        Self(drawn.map(|mesh| (scene.add_mesh(mesh), DMat4::IDENTITY)).collect())
    }

    /// All of another scene, enlarged by `scale`.
    pub fn import(scene: &mut Scene, mut source: Scene, scale: f64) -> Self {
        // A kit's files share one image, which is kept once.
        let keep = |image| {
            scene.images.iter().position(|known| *known == image).unwrap_or_else(|| {
                scene.images.push(image);
                scene.images.len() - 1
            })
        };
        let images: Vec<_> = source.images.into_iter().map(keep).collect();
        for Mesh { material, .. } in &mut source.meshes {
            let used = material.textures_mut().into_iter().flatten();
            used.for_each(|texture| texture.image = images[texture.image]);
        }
        let first_mesh = scene.meshes.len();
        scene.meshes.append(&mut source.meshes);
        let model_from_source = DMat4::from_scale(DVec3::splat(scale));
        let part = |at: &Instance| (first_mesh + at.mesh, model_from_source * at.world_from_mesh);
        Self(source.instances.iter().map(part).collect())
    }

    /// In the order in which they were added.
    pub fn meshes(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|&(mesh, _)| mesh)
    }

    /// Gives it another mesh.
    pub fn add(&mut self, scene: &mut Scene, mesh: Mesh) {
        self.0.push((scene.add_mesh(mesh), DMat4::IDENTITY));
    }

    pub fn place(&self, scene: &mut Scene, world_from_model: DMat4) {
        for &(mesh, model_from_mesh) in &self.0 {
            scene.place(mesh, world_from_model * model_from_mesh);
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
