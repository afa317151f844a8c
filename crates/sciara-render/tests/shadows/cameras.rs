//! Any projection and any size of picture.

use glam::DVec3;
use sciara::DepthOrder;
use sciara_scene::Lens;

use crate::rig::*;

#[test]
fn every_depth_convention_gives_the_same_shadows() {
    let mut rig = Rig::the_box();
    rig.shot.camera.near = 0.1;
    let mut renderer = rig.renderer();
    let reference = renderer.visibility(&rig.shot).unwrap();
    rig.assert_matches(&reference, "reversed and infinite");
    for order in [DepthOrder::Standard, DepthOrder::Reversed] {
        for far in [100.0, 1e6, f64::INFINITY] {
            (rig.shot.depth_order, rig.shot.camera.far) = (order, far);
            assert_same(&rig.fresh_with(&mut renderer), &reference, (order, far));
        }
    }
}

#[test]
fn orthographic_sharpness_follows_the_pixel() {
    let mut renderer = Rig::the_box().renderer();
    // The corner where the cube's shadow leaves it.
    let (target, back) = (DVec3::new(-0.5, 0.0, 0.5), DVec3::new(0.0, 4.0, 8.0).normalize());
    // Moving an orthographic eye along its view changes nothing that is seen.
    let mut truths = [0.1, 1.0, 30.0, 1000.0].map(|zoom| (zoom, None));
    for distance in [10.0, 1000.0, -5.0] {
        for &mut (zoom, ref mut truth) in &mut truths {
            let eye = target + back * distance;
            let rig = Rig::the_box()
                .lens(Lens::Orthographic { half_height: 4.0 / zoom })
                .seen(eye, eye - back);
            assert_eq!(rig.shot.camera.near < 0.0, distance < 100.0);
            let visibility = renderer.visibility(&rig.shot).unwrap();
            let truth = truth.get_or_insert_with(|| rig.truth());
            assert!(truth.score(&visibility).in_shadow > 0.0);
            assert_right_off_edges(truth, &visibility, (distance, zoom));
        }
    }
}

#[test]
fn a_long_lens_is_as_sharp_as_a_wide_one() {
    let rig = Rig::the_box()
        .lens(Lens::Perspective { fov_radians: 0.5f64.to_radians() })
        .seen([0.0, 200.0, 400.0], DVec3::ZERO);
    rig.assert_matches(&rig.fresh(), "0.5°");
}

#[test]
fn the_frame_after_a_resize_is_as_if_fresh() {
    let mut rig = Rig::the_box();
    let mut renderer = rig.renderer();
    for size in [[1, 1], [1919, 1081], [3, 200], SIZE] {
        rig.shot.size = size;
        assert_same(&renderer.visibility(&rig.shot).unwrap(), &rig.fresh_with(&mut renderer), size);
    }
}

#[test]
fn a_host_without_a_depth_prepass_gets_right_shadows() {
    let mut rig = Rig::the_box();
    rig.shot.shares_depth = false;
    let (visibility, truth) = (rig.fresh(), rig.truth());
    let without = truth.score(&vec![1.0; visibility.len()]).error();
    assert!(truth.score(&visibility).error() < without / 10.0);
}
