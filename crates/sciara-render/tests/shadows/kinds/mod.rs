//! Casters that are more than a rigid mesh.
//!
//! The renderer and the ray tracer get plain meshes, baked on the CPU. Those cast nothing in the
//! library, where the kind under test stands in for them.

mod canvas;
mod details;
mod effects;
mod posed;
mod sections;
mod streaming;
mod traced;

use glam::{DMat4, Vec3};
use sciara::{CasterId, Lamps, MeshData, Settings};
use sciara_render::Renderer;
use sciara_scene::{Lamp, Mesh, Shapes};

use crate::rig::*;

/// A ground, and one of several `baked` meshes at a time.
struct Double {
    rig: Rig,
    renderer: Renderer,
}

impl Double {
    fn new(baked: impl IntoIterator<Item = Mesh>) -> Self {
        let mut rig = Rig::new([ground(40.0)].into_iter().chain(baked));
        rig.shot.instances.truncate(2);
        let mut renderer = rig.renderer();
        renderer.visibility(&rig.shot).unwrap();
        renderer.shadows.set_mask(renderer.caster(1).unwrap(), 0).unwrap();
        Self { rig, renderer }
    }

    /// Adds a caster that only the library has.
    fn stand_in(&mut self, mesh: &MeshData) -> CasterId {
        let mesh = self.renderer.shadows.add_mesh(mesh).unwrap();
        self.renderer.shadows.add_caster(mesh, DMat4::IDENTITY.to_cols_array_2d()).unwrap()
    }

    /// From now on it is lit by a lamp.
    fn at_night(&mut self, position: [f64; 3]) {
        let settings = Settings::default().with_lamps(Lamps { budget_mib: 24, ..Lamps::default() });
        self.renderer.shadows.set_settings(settings).unwrap();
        let shot = &mut self.rig.shot;
        (shot.suns, shot.lamps, shot.shown_lamp) =
            (vec![], vec![Lamp::at(position.into())], Some(0));
    }

    fn visibility(&mut self, baked: usize) -> Vec<f32> {
        self.rig.shot.instances[1].mesh = 1 + baked;
        self.renderer.visibility(&self.rig.shot).unwrap()
    }

    #[track_caller]
    fn assert_matches(&mut self, baked: usize) {
        let visibility = self.visibility(baked);
        self.rig.assert_matches(&visibility, (baked, self.rig.shot.shown()));
    }

    /// The texels that one more frame redraws.
    fn redrawn(&mut self) -> u64 {
        self.renderer.visibility(&self.rig.shot).unwrap();
        self.renderer.shadows.stats(self.renderer.view).unwrap().unwrap().texels
    }
}

fn data(mesh: &Mesh) -> MeshData<'_> {
    MeshData::new(&mesh.positions, &mesh.indices)
}

fn warped(mesh: &Mesh, warp: impl Fn(Vec3) -> Vec3) -> Mesh {
    let positions = mesh.positions.iter().map(|&at| warp(at.into()).into()).collect();
    Mesh { positions, normals: Vec::new(), ..mesh.clone() }
}

/// 3 m tall, in enough blocks to bend and to fill several clusters.
fn bar() -> Mesh {
    let mut bar = Shapes::default();
    for y in (0..24).map(|at| at as f32 / 8.0) {
        bar.block([-0.5, y, -0.3], [0.5, y + 0.125, 0.3]);
    }
    bar.finish()
}
