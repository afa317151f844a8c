//! Rectangular lamps.

use glam::DVec3;
use sciara_scene::{Lamp, Light};
use sciara_truth::Pixel::{Judged, Unjudged};
use sciara_truth::Tracer;

use crate::stage::*;

/// 2 m along x and 1 m along z, 4 m up and shining down. Its radius must not count.
fn panel() -> Lamp {
    Lamp { rectangle: Some([DVec3::X, DVec3::Z * 0.5]), radius: 3.0, ..Lamp::at(DVec3::Y * 4.0) }
}

#[test]
fn a_corner_hides_its_share_of_the_area() {
    // Halfway up, the corner's edges fall on the lamp at −x and −z. The roof is beyond the lamp.
    let scene = scene_of([sheet([-9.0; 2], [0.0; 2], 2.0), sheet([-9.0; 2], [9.0; 2], 4.1)]);
    let tracer = Tracer::new(&scene);
    for x in [-1.1, -0.6, 0.0, 0.3, 1.1] {
        for z in [-0.6, -0.2, 0.0, 0.4] {
            let hidden = (0.5 - x / 2.0_f64).clamp(0.0, 1.0) * (0.5_f64 - z).clamp(0.0, 1.0);
            let lit =
                tracer.visibility(DVec3::new(x, 0.0, z), Light::Lamp(panel()), 1024, [0.3, 0.5]);
            assert_near(lit.into(), 1.0 - hidden, 0.003);
        }
    }
}

#[test]
fn a_picture_of_an_edge_is_a_straight_ramp() {
    let scene = scene_of([sheet([-9.0; 2], [0.0, 9.0], 2.0), sheet([-2.0; 2], [2.0; 2], 0.0)]);
    let lamp = Light::Lamp(Lamp { radius: 0.0, ..panel() });
    let truth = Tracer::new(&scene).picture(&camera_above(0.5), lamp, [20; 2], 256, || ());
    for (at, pixel) in truth.pixels.iter().enumerate() {
        assert_near(pixel.judged().unwrap().into(), ((at % 20) as f64 + 0.5) / 20.0, 0.012);
    }
}

#[test]
fn it_lights_only_what_is_in_front() {
    let scene = scene_of([sheet([-2.0; 2], [2.0; 2], 0.0)]);
    let pixel = |edges| {
        let lamp = Light::Lamp(Lamp { rectangle: Some(edges), ..panel() });
        Tracer::new(&scene).pixel(&camera_above(0.5), lamp, [1, 1], [0, 0], 8)
    };
    assert_eq!([[DVec3::X, DVec3::Z], [DVec3::Z, DVec3::X]].map(pixel), [Judged(1.0), Unjudged]);
}
