//! Any place, any unit, any size of world.

use std::sync::LazyLock;

use glam::DVec3;
use sciara_scene::{Shapes, Sun};
use sciara_truth::Truth;

use crate::rig::*;

/// The error, in pixels.
fn wrong(truth: &Truth, visibility: &[f32]) -> f64 {
    let score = truth.score(visibility);
    score.error() * score.judged_pixels as f64
}

/// A moved edge and a changed softness would both add error.
#[track_caller]
fn assert_as_good_as_the_box(rig: &Rig, visibility: &[f32], case: impl std::fmt::Debug + Copy) {
    static OF_THE_BOX: LazyLock<f64> =
        LazyLock::new(|| wrong(&Rig::the_box().truth(), &Rig::the_box().fresh()));
    let truth = rig.truth();
    assert_matches_truth(&truth, visibility, case);
    let (here, there) = (wrong(&truth, visibility), *OF_THE_BOX);
    assert!(here < 1.5 * there, "{case:?}: {here} pixels' worth of error against {there}");
}

#[test]
fn shadows_are_the_same_far_from_the_origin() {
    let mut renderer = Rig::the_box().renderer();
    for distance in [500.0, 1e5, 6.4e6] {
        let mut rig = Rig::the_box().carried(1.0, DVec3::new(0.6, 0.48, -0.64) * distance);
        assert_as_good_as_the_box(&rig, &renderer.visibility(&rig.shot).unwrap(), distance);
        for _ in 0..3 {
            rig.shot.camera.eye.x += 1e-3;
            rig.assert_matches(&renderer.visibility(&rig.shot).unwrap(), (distance, "1 mm on"));
        }
        // The host moves its origin to the camera.
        let eye = rig.shot.camera.eye;
        let rebased = rig.carried(1.0, -eye);
        assert_as_good_as_the_box(
            &rebased,
            &renderer.visibility(&rebased.shot).unwrap(),
            (distance, "rebased"),
        );
    }
}

#[test]
fn shadows_are_the_same_in_any_unit() {
    let mut renderer = Rig::the_box().renderer();
    for scale in [0.001, 1000.0] {
        let rig = Rig::the_box().carried(scale, DVec3::ZERO);
        assert_as_good_as_the_box(&rig, &rig.fresh_with(&mut renderer), scale);
    }
}

#[test]
fn a_screw_on_a_slab_touches_its_shadow() {
    let screw = Shapes::default().rod([[0.0; 3], [0.0, 0.004, 0.0]], [0.001; 2], 12).finish();
    let rig = Rig::new([block([-100.0, -1.0, -100.0], [100.0, 0.0, 100.0]), screw]);
    let rig = rig.seen([0.0, 0.03, 0.04], DVec3::ZERO).sun(Sun::at_degrees(30.0, -100.0));
    rig.assert_matches(&rig.fresh(), "screw");
}

#[test]
fn a_vast_ground_and_a_stray_triangle_cost_no_sharpness() {
    let stray =
        Shapes::default().polygon(&[[5e4, 0.0, 0.0], [5e4, 1.0, 0.0], [5e4, 0.0, 1.0]]).finish();
    let rig = Rig::new([ground(1e4), cube(), stray]);
    assert_as_good_as_the_box(&rig, &rig.fresh(), "vast");
}
