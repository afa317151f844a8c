//! The city's models, with what the drive adds to them: water, lights and levels of detail.

use std::f32::consts::FRAC_PI_2;

use fastrand::Rng;
use glam::{Affine3A, Vec3};

use crate::builtin::city::{self, FLAGSTONE, FRONT, KERB, Kit, PAVEMENT, PITCH, TARMAC};
use crate::builtin::kit::Model;
use crate::{Material, Mesh, Role, Scene, Shapes};

/// A mesh with no triangles.
pub const NOTHING: usize = 0;
const WATER_Y: f32 = -0.45;

pub struct Props {
    pub kit: Kit,
    /// What a car that is seen from close behind needs as well.
    pub car_extras: Model,
    /// The meshes that stand for each mesh, from near to far.
    pub details: Vec<[usize; 3]>,
    /// The trees' meshes, and that of a street lamp's bulb.
    pub trees: Vec<usize>,
    pub bulb: usize,
}

impl Props {
    /// `scene` must be empty.
    pub fn new(scene: &mut Scene) -> Self {
        scene.add_mesh(Mesh::default());
        let mut kit = Kit::new(scene);
        let markings = || cast_as(Role::Marking, city::mark(&mut Shapes::default()));
        kit.ground = Model::new(scene, [city::pave(&mut Shapes::default()).finish(), markings()]);
        kit.basin = Some(Model::new(scene, [quays(), markings(), water(), boats()]));
        let random = &mut Rng::with_seed(2);
        for building in kit.houses.iter_mut().chain(&mut kit.towers) {
            let glass = &scene.meshes[building.meshes().last().unwrap_or(NOTHING)];
            let panes = lit_panes(glass, random);
            building.add(scene, panes);
        }
        let bulb = kit.lamp_post.meshes().last().unwrap_or(NOTHING);
        scene.meshes[bulb].role = Role::Bulb;

        let [coarse, coarsest] = [1, 2].map(|detail| kit.trees.coarser(scene, detail));
        let mut details: Vec<_> = (0..scene.meshes.len()).map(|mesh| [mesh; 3]).collect();
        for ((near, middle), far) in kit.trees.meshes().zip(coarse.meshes()).zip(coarsest.meshes())
        {
            details[near] = [near, middle, far];
        }
        for small in kit.fence.meshes().chain(kit.bench.meshes()) {
            details[small] = [small, NOTHING, NOTHING];
        }
        let (trees, car_extras) =
            (kit.trees.meshes().collect(), Model::new(scene, [car_lights(), car_trim()]));
        Self { kit, car_extras, details, trees, bulb }
    }
}

fn cast_as(role: Role, shapes: &mut Shapes) -> Mesh {
    Mesh { role, ..shapes.finish() }
}

/// A block's streets and pavements, with a hole in the middle.
fn quays() -> Mesh {
    let (mut shapes, edge, rim) = (Shapes::default(), PITCH / 2.0, FRONT - 0.2);
    for side in 0..4 {
        shapes.frame(Affine3A::from_rotation_y(side as f32 * FRAC_PI_2));
        shapes.color(TARMAC).sheet([-edge, KERB], [KERB, edge], 0.0);
        shapes.color(FLAGSTONE).block([-KERB, WATER_Y - 0.3, rim], [rim, PAVEMENT as f32, KERB]);
    }
    shapes.finish()
}

fn water() -> Mesh {
    let mut shapes = Shapes::new(Material { roughness: 0.14, ..Material::default() });
    cast_as(Role::Water, shapes.color(0x2f6a72).sheet([-FRONT; 2], [FRONT; 2], WATER_Y))
}

fn boats() -> Mesh {
    let mut shapes = Shapes::default();
    let moorings = [(-15.0, 9.0, 1.2), (-13.0, -11.0, 2.0), (14.0, -4.0, 4.4), (4.0, 14.0, 0.3)];
    for ((x, z, turn), paint) in moorings.into_iter().zip([0xb8322a, 0xe9e6df, 0x2b5b94, 0xe2b336])
    {
        let boat =
            Affine3A::from_translation(Vec3::new(x, WATER_Y, z)) * Affine3A::from_rotation_y(turn);
        // The deck's outline is extruded upwards.
        let deck = [
            [-2.4, -0.7],
            [0.2, -0.95],
            [1.7, -0.6],
            [2.9, 0.0],
            [1.7, 0.6],
            [0.2, 0.95],
            [-2.4, 0.7],
        ];
        shapes
            .frame(boat * Affine3A::from_rotation_x(-FRAC_PI_2))
            .color(paint)
            .prism(&deck, -0.2, 0.5);
        shapes.frame(boat).color(0xa8763f).block([-1.4, 0.5, -0.45], [0.3, 0.85, 0.45]);
        shapes.rod([[0.6, 0.5, 0.0], [0.6, 7.4, 0.0]], [0.06, 0.035], 8).color(0xf4f0e6);
        shapes.polygon(&[[-2.3, 1.4, 0.4], [0.55, 1.3, 0.0], [0.55, 7.2, 0.0]]);
        shapes.polygon(&[[0.8, 1.0, 0.3], [2.8, 0.7, 0.0], [0.7, 6.4, 0.0]]);
    }
    shapes.finish()
}

/// Panes that lie on some of the upright faces of `glass`, which is made of blocks.
fn lit_panes(glass: &Mesh, random: &mut Rng) -> Mesh {
    /// A tower's bay and storey. A smaller face is one pane.
    const PANE: [f32; 2] = [2.0, 3.6];
    let mut shapes =
        Shapes::new(Material { base_color: glass.colors[0], ..glass.material.clone() });
    for (corners, normals) in glass.positions.chunks(4).zip(glass.normals.chunks(4)) {
        let [first, third, normal] = [corners[0], corners[2], normals[0]].map(Vec3::from);
        let (low, size) = (first.min(third) + 0.01 * normal, (third - first).abs());
        let [columns, rows] =
            [size.x.max(size.z) / PANE[0], size.y / PANE[1]].map(|it| it.round().max(1.0));
        let (across, up) = (size.with_y(0.0) / columns, Vec3::Y * size.y / rows);
        let is_window = across.length().min(up.y) > 1.0;
        for pane in (0..(columns * rows) as u32).filter(|_| is_window && random.u32(..3) == 0) {
            let at =
                low + across * (pane % columns as u32) as f32 + up * (pane / columns as u32) as f32;
            shapes.polygon(&[at, at + across, at + across + up, at + up]);
        }
    }
    cast_as(Role::Window, &mut shapes)
}

/// They cover those that are part of a car's body.
fn car_lights() -> Mesh {
    let mut shapes = Shapes::default();
    for z in [-0.6, 0.6] {
        shapes.color(0xf4f1e4).ball([2.02, 0.64, z], [0.1, 0.1, 0.2], 8);
        shapes.color(0xb3170f).ball([-1.98, 0.74, z], [0.1, 0.09, 0.2], 8);
    }
    cast_as(Role::Bulb, &mut shapes)
}

/// Bumpers and number plates.
fn car_trim() -> Mesh {
    let mut shapes = Shapes::default();
    for end in [-2.03, 2.03] {
        shapes.color(0x2a2c30).block([end - 0.11, 0.27, -0.88], [end + 0.11, 0.46, 0.88]);
        shapes.color(0xf2efe2).block([end - 0.075, 0.5, -0.24], [end + 0.075, 0.63, 0.24]);
    }
    shapes.finish()
}
