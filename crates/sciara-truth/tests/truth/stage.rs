//! The small scenes that the tests share, and one way to look at them.

use std::f64::consts::PI;

use glam::{DMat4, DVec3};
use sciara_scene::{Camera, Lens, Mesh, Scene, Shapes, Sun};
use sciara_truth::{Tracer, Truth};

/// A level rectangle that faces up, between two (x, z) corners.
pub fn sheet(from: [f32; 2], to: [f32; 2], y: f32) -> Mesh {
    Shapes::default().sheet(from, to, y).finish()
}

pub fn scene_of(meshes: impl IntoIterator<Item = Mesh>) -> Scene {
    let mut scene = Scene::default();
    meshes.into_iter().for_each(|mesh| scene.add(mesh, DMat4::IDENTITY));
    scene
}

pub fn sun_overhead(diameter_degrees: f64) -> Sun {
    Sun { towards: DVec3::Y, diameter_radians: diameter_degrees.to_radians() }
}

/// Visibility at a point on y = 0, with enough rays to be right to 0.002.
pub fn lit_at(scene: &Scene, sun: Sun, x: f64, z: f64) -> f64 {
    Tracer::new(scene).visibility(DVec3::new(x, 0.0, z), &sun, 8192, [0.3, 0.5]).into()
}

/// Looks straight down from `height` at the 2 m square around the origin, with −Z at the top.
pub fn camera_above(height: f64) -> Camera {
    let (lens, bounds) = (Lens::Orthographic { half_height: 1.0 }, Scene::default().bounds());
    let camera = Camera::looking_at(DVec3::Y * height, DVec3::ZERO, lens, bounds);
    Camera { near: 0.0, far: 2.0 * height, ..camera }
}

pub fn picture(scene: &Scene, camera: Camera, sun: Sun, size: [u32; 2]) -> Truth {
    Tracer::new(scene).picture(&camera, &sun, size, 256, || ())
}

/// The radius of the sun's disc as it appears at the blocker.
pub fn disc_radius(sun: Sun, gap: f64) -> f64 {
    gap * (sun.diameter_radians / 2.0).tan()
}

/// What is left of a unit disc when a circular segment is covered, `offset` from its centre.
pub fn uncovered(offset: f64) -> f64 {
    let offset = offset.clamp(-1.0, 1.0);
    1.0 - (offset.acos() - offset * (1.0 - offset * offset).sqrt()) / PI
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected}");
}
