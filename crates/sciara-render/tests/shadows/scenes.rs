//! Whole scenes at 1080p, against the targets in `docs/accuracy.md`.

use std::path::Path;

use sciara_scene::{Camera, Lens, Light, Scene, Sun, builtin, gltf};
use sciara_truth::{Pixel, Tracer, Truth};

use crate::rig::*;

/// Every this many pixels is traced. It shares no factor with the width, so they cover the picture.
const STRIDE: usize = 23;

#[track_caller]
fn assert_error_within(mut rig: Rig, most: f64, case: &str) {
    rig.shot.size = [1920, 1080];
    let (tracer, shot, sun) = (Tracer::new(&rig.scene), &rig.shot, rig.shot.suns[0]);
    let trace = |pixel| tracer.pixel(&shot.camera, &sun, shot.size, pixel, 64);
    let traced: Vec<Pixel> = pixels(shot.size).step_by(STRIDE).map(trace).collect();
    let shown: Vec<_> = rig.fresh().into_iter().step_by(STRIDE).collect();
    let score = Truth { size: [traced.len() as u32, 1], pixels: traced }.score(&shown);
    assert!(score.in_shadow > 0.02 && score.error() <= most, "{case}: {score:?}");
    assert!(sun.diameter_radians == 0.0 || score.badly_wrong <= 0.01, "{case}: {score:?}");
}

fn from_own_camera(scene: Scene) -> Rig {
    let framing = Camera::framing(scene.bounds(), Lens::default(), 16.0 / 9.0);
    let mut rig = Rig::of(scene);
    rig.shot.camera = rig.scene.cameras.first().copied().unwrap_or(framing);
    rig
}

#[test]
fn the_city_is_close_to_ray_traced() {
    let city = from_own_camera(builtin::city(3));
    let [Light::Sun(high)] = city.scene.lights[..] else { panic!("the city has one sun") };
    for (sun, most) in [(high, 0.01), (Sun::at_degrees(15.0, 7.0), 0.014)] {
        assert_error_within(city.clone().sun(sun), most, "soft");
        assert_error_within(city.clone().sun(Sun { diameter_radians: 0.0, ..sun }), most, "hard");
    }
}

#[test]
#[ignore = "needs SCIARA_ASSETS, a folder of outside models; `make test` runs it when that is set"]
fn outside_models_are_close_to_ray_traced() {
    let assets = std::env::var_os("SCIARA_ASSETS").expect("SCIARA_ASSETS is not set");
    for name in [
        "zdm2/zdm2.glb",
        "dutch-ship/dutch_ship_medium_1k.gltf",
        "house/house.glb",
        "toy-car/ToyCar.gltf",
        "terrain/terrain.glb",
        "spheres/MetalRoughSpheresNoTextures.glb",
    ] {
        let scene = gltf::load(&Path::new(&assets).join("scenes").join(name)).unwrap().scene;
        // The spheres stand in a grid, and shade each other only from above.
        let elevation = if name.starts_with("spheres") { 80.0 } else { 20.0 };
        assert_error_within(
            from_own_camera(scene).sun(Sun::at_degrees(elevation, -70.0)),
            0.01,
            name,
        );
    }
}
