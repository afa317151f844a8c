//! Penumbrae that have a closed form.

use glam::{DMat4, DVec3};
use sciara_scene::{Scene, Shapes, Sun};

use crate::stage::*;

/// A roof over all of x < 0.
fn straight_edge(gap: f32) -> Scene {
    scene_of([sheet([-100.0, -100.0], [0.0, 100.0], gap)])
}

#[test]
fn a_straight_edge_covers_a_circular_segment_of_the_sun() {
    for sun in [0.53, 10.0].map(sun_overhead) {
        for offset in (-12..=12).map(|tenths| f64::from(tenths) / 10.0) {
            let lit = lit_at(&straight_edge(5.0), sun, offset * disc_radius(sun, 5.0), 0.0);
            assert_near(lit, uncovered(offset), 0.002);
        }
    }
}

#[test]
fn a_slanting_sun_stretches_the_penumbra() {
    let sun = Sun::at_degrees(30.0, 90.0);
    // The edge is 5 m up and so 10 m along the ray, and the ground doubles each width.
    let (middle, half_width) = (-5.0 * 3f64.sqrt(), 2.0 * disc_radius(sun, 10.0));
    for offset in [-1.1, -0.5, 0.0, 0.5, 1.1] {
        let lit = lit_at(&straight_edge(5.0), sun, middle + offset * half_width, 0.0);
        assert_near(lit, uncovered(offset), 0.004);
    }
}

#[test]
fn a_small_disc_on_the_axis_covers_its_share_of_the_area() {
    let sun = sun_overhead(2.0);
    for ratio in [0.2, 0.5, 0.9, 1.1] {
        let radius = (ratio * disc_radius(sun, 10.0)) as f32;
        let disc =
            Shapes::default().rod([[0.0, 10.0, 0.0], [0.0, 10.01, 0.0]], [radius; 2], 256).finish();
        assert_near(
            lit_at(&scene_of([disc]), sun, 0.0, 0.0),
            (1.0 - ratio * ratio).max(0.0),
            0.002,
        );
    }
}

#[test]
fn a_corner_on_the_axis_covers_a_quarter() {
    let corner = scene_of([sheet([-9.0; 2], [0.0; 2], 3.0)]);
    assert_near(lit_at(&corner, sun_overhead(0.53), 0.0, 0.0), 0.75, 0.002);
}

#[test]
fn blockers_at_two_heights_cover_the_union_of_their_shares() {
    let mut scene = straight_edge(2.0);
    scene.place(0, DMat4::from_translation(DVec3::Y * 7.0));
    assert_near(lit_at(&scene, sun_overhead(0.53), 0.0, 0.0), 0.5, 0.002);
    scene.place(0, DMat4::from_translation(DVec3::new(100.0, 3.0, 0.0)));
    assert_near(lit_at(&scene, sun_overhead(0.53), 0.0, 0.0), 0.0, 0.002);
}

/// The ground under a straight edge, in a picture 2 m wide.
fn across_the_edge(gap: f32, sun: Sun, size: u32) -> Vec<f64> {
    let mut scene = straight_edge(gap);
    scene.add(sheet([-2.0; 2], [2.0; 2], 0.0), DMat4::IDENTITY);
    let truth = picture(&scene, camera_above(0.5), sun, [size; 2]);
    truth.pixels.iter().map(|pixel| pixel.judged().unwrap().into()).collect()
}

#[test]
fn penumbra_grows_with_the_gap() {
    let sun = sun_overhead(4.0);
    for gap in [4.0, 8.0, 16.0] {
        let pixels = across_the_edge(gap, sun, 100);
        let partly_lit = pixels.iter().filter(|&&lit| lit > 0.0 && lit < 1.0).count();
        let width = 2.0 * partly_lit as f64 / pixels.len() as f64;
        let expected = 2.0 * disc_radius(sun, gap.into());
        // One pixel, and the 2% at each end that is fainter than one ray in 256.
        assert_near(width, expected, 0.02 + 0.04 * expected);
    }
}

#[test]
fn every_pixel_of_a_picture_is_close_to_the_closed_form() {
    let sun = sun_overhead(4.0);
    for (at, lit) in across_the_edge(16.0, sun, 50).into_iter().enumerate() {
        let x = ((at % 50) as f64 + 0.5) / 25.0 - 1.0;
        assert_near(lit, uncovered(x / disc_radius(sun, 16.0)), 0.025);
    }
}

#[test]
fn a_hard_sun_has_no_penumbra() {
    let (scene, sun) = (straight_edge(50.0), sun_overhead(0.0));
    assert_eq!([-1e-6, 1e-6].map(|x| lit_at(&scene, sun, x, 0.0)), [0.0, 1.0]);
    assert_eq!(across_the_edge(50.0, sun, 4), [0.0, 0.0, 1.0, 1.0].repeat(4));
}
