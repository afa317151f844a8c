//! What each pixel sees, and which pixels count.

use glam::{DMat4, DVec3};
use sciara_scene::{Camera, Lens, Mesh, Sun};
use sciara_truth::Pixel::{self, Background, Judged, Unjudged};
use sciara_truth::Tracer;

use crate::stage::*;

/// Level ground whose shading normals say otherwise.
fn ground(shading_normal: DVec3) -> Mesh {
    let normals = vec![shading_normal.as_vec3().into(); 4];
    Mesh { normals, ..sheet([-9.0; 2], [9.0; 2], 0.0) }
}

fn only_pixel(mesh: Mesh, towards_sun: DVec3) -> Pixel {
    picture(&scene_of([mesh]), camera_above(1.0), Sun::towards(towards_sun), [1, 1]).pixels[0]
}

/// A unit vector with this cosine to +Y.
fn with_cosine(cosine: f64) -> DVec3 {
    DVec3::new((1.0 - cosine * cosine).sqrt(), cosine, 0.0)
}

#[test]
fn the_geometric_normal_must_face_the_light_by_more_than_a_tenth() {
    let pixel = |cosine| only_pixel(ground(with_cosine(0.5)), with_cosine(cosine));
    assert_eq!([-1.0, 0.099, 0.101].map(pixel), [Unjudged, Unjudged, Judged(1.0)]);
}

#[test]
fn the_shading_normal_must_face_the_light_by_more_than_a_tenth() {
    let pixel = |cosine| only_pixel(ground(with_cosine(cosine)), DVec3::Y);
    assert_eq!([0.099, 0.101].map(pixel), [Unjudged, Judged(1.0)]);
}

#[test]
fn the_side_that_is_seen_is_the_one_judged() {
    let mut upside_down = ground(DVec3::NEG_Y);
    upside_down.indices.reverse();
    assert_eq!(only_pixel(upside_down.clone(), DVec3::Y), Judged(1.0));
    assert_eq!(only_pixel(upside_down, DVec3::NEG_Y), Unjudged);
}

#[test]
fn an_empty_scene_is_all_background() {
    let truth = picture(&scene_of([Mesh::default()]), camera_above(1.0), Sun::default(), [3, 2]);
    assert_eq!(truth.pixels, [Background; 6]);
}

#[test]
fn pixels_are_sampled_at_their_centres_from_the_top_left() {
    // The picture is 4 m by 2 m, so the second pixel's centre is at x = −0.5, z = −0.5.
    let speck = scene_of([sheet([-0.501; 2], [-0.499; 2], 0.0)]);
    let mut expected = [Background; 8];
    expected[1] = Judged(1.0);
    assert_eq!(picture(&speck, camera_above(1.0), Sun::default(), [4, 2]).pixels, expected);
}

#[test]
fn the_field_of_view_is_vertical() {
    let scene = scene_of([ground(DVec3::Y)]);
    let lens = Lens::Perspective { fov_radians: 90f64.to_radians() };
    let corner = Tracer::new(&scene).seen(&Camera { lens, ..camera_above(2.0) }, [4, 2], [3, 0]);
    assert!(corner.unwrap().position.abs_diff_eq(DVec3::new(3.0, 0.0, -1.0), 1e-6), "{corner:?}");
}

#[test]
fn what_the_clip_planes_hide_is_unseen_but_still_casts() {
    let mut scene = scene_of([ground(DVec3::Y)]);
    scene.place(0, DMat4::from_translation(DVec3::Y * 3.0));
    let pixel = |(near, far)| {
        let camera = Camera { near, far, ..camera_above(4.0) };
        picture(&scene, camera, sun_overhead(0.53), [1, 1]).pixels[0]
    };
    let found = [(0.5, 9.0), (1.5, 9.0), (1.5, 3.5)].map(pixel);
    assert_eq!(found, [Judged(1.0), Judged(0.0), Background]);
}
