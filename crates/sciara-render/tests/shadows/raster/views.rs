//! Split screens and stereo.

use glam::{DMat4, Mat4, Vec3};

use super::*;
use crate::host::probe;

#[test]
fn viewports_far_apart_are_each_as_when_alone_and_two_eyes_agree() {
    let places = [0.0, 500.0, 1000.0, 1500.0].map(|x| DVec3::X * x);
    let mut shapes = Shapes::default();
    for (place, height) in places.into_iter().zip([1.0, 1.5, 2.0, 0.5]) {
        shapes.frame(glam::Affine3A::from_translation(place.as_vec3()));
        shapes.sheet([-20.0; 2], [20.0; 2], 0.0).block([-0.5, 0.0, -0.5], [0.5, height, 0.5]);
    }
    let mut rig = Rig::new([shapes.finish()]);
    for place in places {
        rig = rig.and_lamp(place + DVec3::new(-2.5, 3.0, -2.0));
    }
    let mut painter = Painter::new(&rig, 1, "plain");
    let stereo = rig.clone().seen([0.0, 2.0, 4.0], DVec3::ZERO);
    rig.shot.size = [213, 121];
    let rigs = places.map(|place| rig.clone().seen(place + DVec3::new(0.0, 3.0, 5.0), place));

    for lights in [[SUN; 4], [0, 1, 2, 3].map(|place| LAMP + place)] {
        let mut alone: Vec<_> =
            rigs.iter().zip(lights).map(|(rig, light)| painter.alone(rig, light)).collect();
        let mut viewports = Vec::new();
        for (at, corner) in [[0, 0], [213, 0], [2, 121], [215, 123]].into_iter().enumerate() {
            viewports.push(painter.viewport(&rigs[at], lights[at]));
            viewports[at].camera.corner = corner;
            let mut rig = rigs[at].clone();
            rig.shot.shown_lamp = (lights[at] != SUN).then_some(at);
            assert_right_off_edges(&rig.truth(), &alone[at], (at, lights[at]));
        }
        for removed in [1, 0] {
            for (at, (together, alone)) in painter.paint(&viewports).iter().zip(&alone).enumerate()
            {
                assert_same(together, alone, (at, viewports.len(), lights));
            }
            alone.remove(removed);
            painter.shadows.remove_view(viewports.remove(removed).view).unwrap();
        }
        viewports.iter().for_each(|it| painter.shadows.remove_view(it.view).unwrap());
    }
    assert_eyes_agree(&mut painter, &stereo);
}

/// A headset's eyes are 64 mm apart, and each sees further to its own side.
fn assert_eyes_agree(painter: &mut Painter, rig: &Rig) {
    let eyes = [(-1.0, 0), (1.0, SIZE[0])].map(|(side, left)| {
        let Viewport { view, mut camera, light } = painter.viewport(rig, SUN);
        let pose =
            DMat4::from_cols_array_2d(&camera.world_from_view) * moved(0.032 * side, 0.0, 0.0);
        let shift = Mat4::from_translation(Vec3::X * -0.2 * side as f32);
        camera.world_from_view = pose.to_cols_array_2d();
        camera.clip_from_view =
            (shift * Mat4::from_cols_array_2d(&camera.clip_from_view)).to_cols_array_2d();
        camera.corner = [left, 0];
        Viewport { view, camera, light }
    });
    let on_ground =
        |[x, z]: [u32; 2]| Vec3::new(0.55 + 0.011 * x as f32, 0.0, 0.011 * z as f32 - 0.3);
    let points: Vec<_> = pixels([150, 200]).map(on_ground).collect();
    // The second eye of the first frame shows the two to be a pair.
    painter.paint(&eyes);
    for light in [LAMP, SUN] {
        painter.paint(&eyes);
        let [left, right] =
            eyes.map(|eye| probe(&painter.shadows, eye.view, light, &points, Vec3::Y));
        let differ = |&(left, right): &(&f32, &f32)| (left - right).abs() >= 0.02;
        assert!(left.iter().filter(|lit| lit.fract() != 0.0).count() > 100);
        assert_eq!(left.iter().zip(&right).find(differ), None, "light {light}");
    }
}
