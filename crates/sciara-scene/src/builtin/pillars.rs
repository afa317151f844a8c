//! A ring that floats above pillars. Penumbrae widen from each foot, and where the ring's shadow
//! crosses a pillar's, moment filters bleed.

use std::f32::consts::TAU;

use glam::{DMat4, DVec3, Vec3};

use crate::{Camera, Lens, Light, Scene, Shapes, Sun};

const PILLARS: u32 = 8;
const CIRCLE_RADIUS: f32 = 4.2;

/// Eight pillars of different heights on a 40 m ground, under a ring 7 m up.
pub fn pillars() -> Scene {
    let mut scene = Scene::default();
    let mut shapes = Shapes::default();
    scene.add(shapes.color(0xd8d2c4).sheet([-20.0; 2], [20.0; 2], 0.0).finish(), DMat4::IDENTITY);
    for pillar in 0..PILLARS {
        let (x, z) = (TAU * pillar as f32 / PILLARS as f32).sin_cos();
        let foot = Vec3::new(x, 0.0, z) * CIRCLE_RADIUS;
        let top = foot + Vec3::Y * (2.0 + 0.55 * (3 * pillar % PILLARS) as f32);
        let slab = |at: Vec3, half: f32, thickness: f32| {
            [at - Vec3::new(half, 0.0, half), at + Vec3::new(half, thickness, half)].map(Into::into)
        };
        shapes.color(0xe9dcc0).rod([foot, top], [0.42, 0.34], 24);
        for [min, max] in [slab(foot, 0.6, 0.25), slab(top, 0.55, 0.2)] {
            shapes.color(0xc9b68f).block(min, max);
        }
        scene.add(shapes.finish(), DMat4::IDENTITY);
    }
    // A low table in the ring's shadow: a second blocker, close to the ground.
    shapes.color(0x9a5b3c).block([-1.8, 0.7, -1.3], [1.8, 0.8, 1.3]);
    for [x, z] in [[-1.6, -1.1], [-1.6, 1.1], [1.6, -1.1], [1.6, 1.1]] {
        shapes.rod([[x, 0.0, z], [x, 0.7, z]], [0.04; 2], 8);
    }
    scene.add(shapes.finish(), DMat4::IDENTITY);
    scene.add(ring(3.4, 0.5), DMat4::from_translation(DVec3::new(-4.6, 7.0, -2.4)));

    let (eye, target) = (DVec3::new(6.5, 9.5, 9.5), DVec3::new(-0.3, 2.9, 0.0));
    scene.cameras.push(Camera::looking_at(eye, target, Lens::default(), scene.bounds()));
    scene.lights.push(Light::Sun(Sun::at_degrees(42.0, -105.0)));
    scene
}

/// A level torus.
fn ring(radius: f32, thickness: f32) -> crate::Mesh {
    const CELLS: [u32; 2] = [96, 24];
    let mut shapes = Shapes::default();
    shapes.color(0xd9a441).surface(CELLS, |along, around| {
        let (x, z) = (TAU * (along % CELLS[0]) as f32 / CELLS[0] as f32).sin_cos();
        let (up, out) = (TAU * (around % CELLS[1]) as f32 / CELLS[1] as f32).sin_cos();
        let normal = Vec3::new(x * out, up, z * out);
        (Vec3::new(x, 0.0, z) * radius + normal * thickness, normal)
    });
    shapes.finish()
}
