//! A hall at night, with a lamp in each bay. It grows to hold any number.

use fastrand::Rng;
use glam::{DMat4, DVec3, Vec3};

use super::kit::{Parts, pick, pose};
use super::street;
use super::trees::Trees;
use crate::{Camera, Lamp, Lens, Light, Scene};

/// A bay's width and height, in metres.
const BAY: f32 = 8.0;
const HEIGHT: f32 = 6.0;
const TINTS: [[f32; 3]; 4] =
    [[1.0, 0.8, 0.55], [1.0, 0.62, 0.36], [0.62, 0.76, 1.0], [1.0, 0.9, 0.75]];

/// A square hall with this many point lights. Lamp 0 is nearest the camera, and in the script every
/// fourth swings.
pub fn lamps(count: u32) -> Scene {
    let mut scene = Scene::default();
    let random = &mut Rng::with_seed(3);
    let side = f64::from(count).sqrt().ceil().max(1.0) as u32;
    shell(side as f32 * BAY).add_to(&mut scene).place(&mut scene, DMat4::IDENTITY);
    let [frame, table, bench, fence] =
        [frame(), table(), street::bench(), street::fence()].map(|parts| parts.add_to(&mut scene));
    let trees = Trees::new(&mut scene, random);

    // In ever larger squares from the corner, so that a hall's first lamps are those of a smaller one.
    let bays = (0..side)
        .flat_map(|ring| (0..=2 * ring).map(move |at| [at.min(ring), (2 * ring - at).min(ring)]));
    for (index, bay) in (0..).zip(bays) {
        let [x, z] = bay.map(|at| (f64::from(at) + 0.5) * f64::from(BAY));
        frame.place(&mut scene, pose([x, 0.0, z], 0.0));
        let centre = pose([x, 0.0, z], 90.0 * f64::from(index % 4));
        table.place(&mut scene, centre * pose([0.6, 0.0, 1.2], 20.0 * random.f64()));
        bench.place(&mut scene, centre * pose([0.4, 0.0, -0.6], 15.0 * random.f64()));
        fence.place(&mut scene, centre * pose([-2.2, 0.0, 1.5], 90.0));
        trees.plant(&mut scene, random, centre * pose([2.4, 0.0, -2.0], 0.0), 0.33);
        if index < count {
            let position =
                DVec3::new(x - 0.8 + 1.6 * random.f64(), 3.4, z - 0.8 + 1.6 * random.f64());
            let color = Vec3::from(*pick(random, &TINTS));
            scene.script.swinging.extend((index % 4 == 1).then_some(scene.lights.len()));
            scene.lights.push(Light::Lamp(Lamp {
                range: 10.0,
                radius: 0.06,
                color,
                ..Lamp::at(position)
            }));
        }
    }
    let (eye, target) = (DVec3::new(0.9, 2.6, 0.6), DVec3::new(7.0, 0.9, 8.0));
    scene.cameras.push(Camera::looking_at(eye, target, Lens::default(), scene.bounds()));
    scene
}

/// The floor, the ceiling and the walls.
fn shell(width: f32) -> Parts {
    let mut parts = Parts::new();
    parts.matte.color(0xb9b0a0).block([0.0, -0.2, 0.0], [width, 0.0, width]);
    parts.matte.color(0xd8cfbd).block([0.0, HEIGHT, 0.0], [width, HEIGHT + 0.2, width]);
    for at in [-0.2, width] {
        parts.matte.block([at, 0.0, 0.0], [at + 0.2, HEIGHT, width]);
        parts.matte.block([0.0, 0.0, at], [width, HEIGHT, at + 0.2]);
    }
    parts
}

/// The pillar at a bay's far corner, and its trusses.
fn frame() -> Parts {
    let (mut parts, edge) = (Parts::new(), BAY / 2.0);
    parts.matte.color(0xcfc4ae).rod([[edge, 0.0, edge], [edge, HEIGHT, edge]], [0.36, 0.3], 20);
    parts.matte.block([edge - 0.5, 0.0, edge - 0.5], [edge + 0.5, 0.3, edge + 0.5]).color(0x5b4636);
    for at in [|along, y| Vec3::new(along, y, BAY / 2.0), |along, y| Vec3::new(BAY / 2.0, y, along)]
    {
        parts.matte.rod([at(-edge, 4.8), at(edge, 4.8)], [0.08; 2], 6);
        for strut in 0..8 {
            let (from, heights) =
                (strut as f32 - edge, if strut % 2 == 0 { [4.8, HEIGHT] } else { [HEIGHT, 4.8] });
            parts.matte.rod([at(from, heights[0]), at(from + 1.0, heights[1])], [0.04; 2], 6);
        }
    }
    parts
}

/// With a vase on it.
fn table() -> Parts {
    let mut parts = Parts::new();
    parts.matte.color(0x8a5a3a).block([-1.0, 0.72, -0.5], [1.0, 0.78, 0.5]);
    for [x, z] in [[-0.9, -0.4], [-0.9, 0.4], [0.9, -0.4], [0.9, 0.4]] {
        parts.matte.rod([[x, 0.0, z], [x, 0.72, z]], [0.03, 0.04], 8);
    }
    parts.glossy.color(0x3f6f9c).ball([0.3, 0.96, 0.0], [0.14, 0.2, 0.14], 24);
    parts
}
