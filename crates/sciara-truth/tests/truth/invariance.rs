//! Changes to a scene that must not change its shadows.

use glam::{DMat4, DQuat, DVec3};
use sciara_scene::{Camera, Lens, Scene, Shapes, Sun};
use sciara_truth::{Pixel, Truth};

use crate::stage::*;

fn yard() -> Scene {
    let mut shapes = Shapes::default();
    shapes.block([-2.0, 0.0, -1.0], [-1.0, 3.0, 0.0]).ball([1.0, 1.5, 0.0], [0.8; 3], 16);
    scene_of([sheet([-6.0; 2], [6.0; 2], 0.0), shapes.finish()])
}

/// The scene, its camera and its sun, all scaled, turned and moved together.
fn seen_after(mut scene: Scene, scale: f64, turn: DQuat, offset: DVec3) -> Truth {
    let change = DMat4::from_scale_rotation_translation(DVec3::splat(scale), turn, offset);
    let eye = DVec3::new(3.1, 6.3, 7.7);
    let mut camera = Camera::looking_at(eye, DVec3::ZERO, Lens::default(), scene.bounds());
    camera.eye = change.transform_point3(eye);
    camera.world_from_view = glam::DMat3::from_quat(turn) * camera.world_from_view;
    camera.near *= scale;
    for instance in &mut scene.instances {
        instance.world_from_mesh = change * instance.world_from_mesh;
    }
    let towards = turn * Sun::default().towards;
    picture(&scene, camera, Sun { towards, diameter_radians: 0.05 }, [48, 32])
}

fn seen(scene: Scene) -> Truth {
    seen_after(scene, 1.0, DQuat::IDENTITY, DVec3::ZERO)
}

#[track_caller]
fn assert_shows_the_yard(found: Truth, most_error: f64) {
    let expected = seen(yard());
    let kinds = |truth: &Truth| truth.pixels.iter().map(std::mem::discriminant).collect::<Vec<_>>();
    assert_eq!(kinds(&found), kinds(&expected));
    let values: Vec<_> = found.pixels.iter().map(|pixel| pixel.judged().unwrap_or(0.0)).collect();
    let score = expected.score(&values);
    assert!(score.in_shadow > 0.02 && score.error() <= most_error, "{score:?}");
}

#[test]
fn scale_changes_nothing() {
    for scale in [1e-6, 1e6] {
        assert_shows_the_yard(seen_after(yard(), scale, DQuat::IDENTITY, DVec3::ZERO), 1e-5);
    }
}

#[test]
fn a_far_offset_changes_nothing() {
    let offset = DVec3::new(6.4e6, -1e7, 1e8);
    assert_shows_the_yard(seen_after(yard(), 1.0, DQuat::IDENTITY, offset), 1e-4);
}

#[test]
fn turning_everything_changes_only_the_noise() {
    let turn = DQuat::from_scaled_axis(DVec3::new(0.7, 1.9, -0.4));
    assert_shows_the_yard(seen_after(yard(), 1.0, turn, DVec3::ZERO), 1e-3);
}

#[test]
fn winding_changes_nothing() {
    let mut scene = yard();
    scene.meshes.iter_mut().for_each(|mesh| mesh.indices.reverse());
    assert_shows_the_yard(seen(scene), 1e-5);
}

#[test]
fn a_mirrored_instance_equals_a_mirrored_mesh() {
    let mut scene = yard();
    let mesh = &mut scene.meshes[1];
    mesh.positions.iter_mut().chain(&mut mesh.normals).for_each(|[x, ..]| *x = -*x);
    scene.instances[1].world_from_mesh = DMat4::from_scale(DVec3::new(-1.0, 1.0, 1.0));
    assert_shows_the_yard(seen(scene), 1e-5);
}

#[test]
fn a_single_sheet_casts_from_both_sides() {
    for (y, towards) in [(1.0, DVec3::Y), (-1.0, DVec3::NEG_Y)] {
        let scene = scene_of([sheet([-1.0; 2], [1.0; 2], y)]);
        assert_eq!([0.0, 2.0].map(|x| lit_at(&scene, Sun::towards(towards), x, 0.0)), [0.0, 1.0]);
    }
}

#[test]
fn an_instance_scaled_flat_still_casts() {
    let mut scene = Scene::default();
    let flat = DMat4::from_translation(DVec3::Y) * DMat4::from_scale(DVec3::new(1.0, 0.0, 1.0));
    scene.add(Shapes::default().block([-1.0; 3], [1.0; 3]).finish(), flat);
    assert_eq!([0.3, 2.0].map(|x| lit_at(&scene, sun_overhead(0.53), x, 0.0)), [0.0, 1.0]);
}

#[test]
fn bare_ground_never_shadows_itself() {
    let turn = DQuat::from_scaled_axis(DVec3::new(0.7, 1.9, -0.4));
    for (scale, offset) in [(1.0, 0.0), (1e-6, 0.0), (1e6, 0.0), (1.0, 1e8)] {
        let ground = scene_of([sheet([-1e4; 2], [1e4; 2], 0.0)]);
        let truth = seen_after(ground, scale, turn, DVec3::splat(offset));
        assert!(truth.pixels.iter().all(|&pixel| pixel == Pixel::Judged(1.0)), "{scale} {offset}");
    }
}
