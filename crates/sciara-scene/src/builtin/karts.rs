//! A small town on one street, with two karts that drive to and fro under a slowly turning sun.

use fastrand::Rng;
use glam::{DMat4, DVec3};

use super::buildings::{HOUSE_WIDTH, house};
use super::kit::{Parts, pose};
use super::street;
use super::trees::Trees;
use crate::animation::Shuttle;
use crate::{Camera, Lens, Light, Scene, Sun};

const HALF_WIDTH: f32 = 36.0;
/// From the street's centre line to its kerbs, and to the house fronts.
const KERB: f32 = 4.0;
const FRONT: f64 = 8.0;

/// The town at time 0. [`Scene::played_to`] moves it on.
pub fn karts() -> Scene {
    let mut scene = Scene::default();
    let random = &mut Rng::with_seed(5);
    ground().add_to(&mut scene).place(&mut scene, DMat4::IDENTITY);
    let trees = Trees::new(&mut scene, random);
    let [fence, lamp_post] = [street::fence(), street::lamp_post()].map(|it| it.add_to(&mut scene));
    for lot in 0..5 {
        let x = f64::from(HOUSE_WIDTH) * (f64::from(lot) - 2.0);
        house(random, lot as usize)
            .add_to(&mut scene)
            .place(&mut scene, pose([x, 0.0, -FRONT], 0.0));
        lamp_post.place(&mut scene, pose([x + 3.0, 0.0, -f64::from(KERB) - 0.6], 0.0));
        trees.plant(&mut scene, random, pose([x - 2.0, 0.0, FRONT + 1.0], 0.0), 0.9);
    }
    for panel in 0..18 {
        fence.place(&mut scene, pose([3.0 * f64::from(panel) - 27.0, 0.0, 5.5], 0.0));
    }
    for (paint, start, period_seconds) in
        [(0xd8342a, [-8.0, 0.0, 1.8], 8.0), (0x2a6fd8, [4.0, 0.0, -1.8], 11.0)]
    {
        let (first, heading) = (scene.instances.len(), f64::signum(start[2]));
        kart(paint).add_to(&mut scene).place(&mut scene, pose(start, 90.0 - 90.0 * heading));
        for (instance, part) in scene.instances.iter().enumerate().skip(first) {
            let (start, trip) = (part.world_from_mesh, DVec3::X * 26.0 * heading);
            scene.script.shuttles.push(Shuttle { instance, start, trip, period_seconds });
        }
    }
    scene.script.sun_degrees_per_second = 2.0;

    let (eye, target) = (DVec3::new(-19.0, 5.5, 3.0), DVec3::new(-3.0, 1.0, -1.5));
    scene.cameras.push(Camera::looking_at(eye, target, Lens::default(), scene.bounds()));
    scene.lights.push(Light::Sun(Sun::at_degrees(38.0, 25.0)));
    scene
}

fn ground() -> Parts {
    let mut parts = Parts::new();
    parts.matte.color(0x737478).sheet([-HALF_WIDTH, -KERB], [HALF_WIDTH, KERB], 0.0);
    for (color, from, to) in [(0xbdb6a8, -24.0, -KERB), (0x7c9a4e, KERB, 24.0)] {
        parts.matte.color(color).block([-HALF_WIDTH, -0.1, from], [HALF_WIDTH, 0.06, to]);
    }
    parts
}

/// With its driver, facing +X.
fn kart(paint: u32) -> Parts {
    let mut parts = Parts::new();
    let side = [[-0.9, 0.15], [1.15, 0.15], [1.15, 0.25], [0.45, 0.42], [-0.9, 0.42]];
    parts
        .glossy
        .color(paint)
        .prism(&side, -0.38, 0.38)
        .block([-1.15, 0.72, -0.55], [-0.85, 0.76, 0.55]);
    parts.glossy.color(0xf0ece2).ball([-0.3, 1.0, 0.0], [0.17; 3], 16);
    parts.matte.color(0x30343a).ball([-0.35, 0.6, 0.0], [0.2, 0.3, 0.25], 12);
    for z in [-1.0, 1.0] {
        parts.matte.rod([[-0.85, 0.42, 0.3 * z], [-1.0, 0.72, 0.3 * z]], [0.02; 2], 6);
        for x in [-0.65, 0.7] {
            parts.matte.rod([[x, 0.22, 0.42 * z], [x, 0.22, 0.66 * z]], [0.22; 2], 16);
        }
    }
    parts
}
