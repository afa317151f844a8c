//! Alpha-cutout trees on rolling ground, either side of a ride.

use fastrand::Rng;
use glam::{DMat4, DVec3, Vec3};

use super::kit::pose;
use super::trees::Trees;
use crate::{Camera, Lens, Light, Scene, Shapes, Sun};

const HALF_WIDTH: f32 = 200.0;
const CELLS: u32 = 160;
const TREE_ROWS: u32 = 40;

/// A wood 400 m across, seen from the ride through its middle.
pub fn forest() -> Scene {
    let mut scene = Scene::default();
    let random = &mut Rng::with_seed(11);
    let across = |step: f32, of: u32| (2.0 * step / of as f32 - 1.0) * HALF_WIDTH;
    let mut ground = Shapes::default();
    ground.color(0x8f9a5a).surface([CELLS; 2], |column, row| {
        let (x, z) = (across(column as f32, CELLS), -across(row as f32, CELLS));
        let normal = Vec3::new(
            height(x - 0.5, z) - height(x + 0.5, z),
            1.0,
            height(x, z - 0.5) - height(x, z + 0.5),
        );
        (Vec3::new(x, height(x, z), z), normal.normalize())
    });
    scene.add(ground.finish(), DMat4::IDENTITY);

    let trees = Trees::new(&mut scene, random);
    for cell in 0..TREE_ROWS * TREE_ROWS {
        let [x, z] = [cell % TREE_ROWS, cell / TREE_ROWS]
            .map(|at| across(at as f32 + random.f32(), TREE_ROWS));
        if x.abs() > 4.0 {
            trees.plant(&mut scene, random, pose([x, height(x, z), z].map(f64::from), 0.0), 1.4);
        }
    }
    let (eye, target) = (DVec3::new(0.0, 2.0, 60.0), DVec3::new(-3.0, 1.0, 0.0));
    scene.cameras.push(Camera::looking_at(eye, target, Lens::default(), scene.bounds()));
    scene.lights.push(Light::Sun(Sun::at_degrees(50.0, 40.0)));
    scene
}

/// Level along the ride, and hillier away from it.
fn height(x: f32, z: f32) -> f32 {
    let hills = (x * 0.045).sin() * (z * 0.037).cos() * 3.0 + (x * 0.13 + z * 0.17).sin() * 0.6;
    hills * (x.abs() / 30.0).min(1.0)
}
