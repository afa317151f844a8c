//! The shadow catcher. A test with no adapter fails.

use std::sync::LazyLock;

use glam::{DMat4, DVec3};
use image::RgbaImage;
use sciara::{Lamps, Settings};
use sciara_render::{Catcher, Gpu, Renderer, Shot};
use sciara_scene::{Camera, Cone, Lamp, Lens, Mesh, Scene, Shapes, Sun};

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::plain().expect("the tests need a GPU adapter"));

fn scene_of(mesh: Mesh) -> Scene {
    let mut scene = Scene::default();
    scene.add(mesh, DMat4::IDENTITY);
    scene
}

/// A 2 m square, 2 m above a small flat foot at the origin.
fn table() -> Scene {
    let mut shapes = Shapes::default();
    scene_of(shapes.sheet([-1.0; 2], [1.0; 2], 2.0).sheet([-0.1; 2], [0.1; 2], 0.0).finish())
}

/// From straight above, at 8 pixels to the metre, with the table's shadow at x = 1..3.
fn from_above(scene: &Scene) -> Shot {
    let lens = Lens::Orthographic { half_height: 4.0 };
    let camera = Camera::looking_at(DVec3::Y * 6.0, DVec3::ZERO, lens, scene.bounds());
    Shot::new(scene, camera, Sun::towards(DVec3::new(-1.0, 1.0, 0.0)), [96, 64])
}

fn renderer(scene: &Scene) -> Renderer {
    let settings = Settings::default().with_lamps(Lamps { budget_mib: 8, ..Lamps::default() });
    Renderer::new(&GPU, scene, settings).unwrap()
}

fn caught(renderer: &mut Renderer, scene: &Scene, shot: &Shot, samples: u32) -> RgbaImage {
    let catcher = Catcher::new(scene, &shot.suns, &shot.lamps).unwrap();
    renderer.color_with_catcher(shot, &catcher, samples, || ()).unwrap()
}

/// The scene under one sun, as the catcher frames it.
fn framed(scene: &Scene, sun: Sun, size: [u32; 2]) -> Shot {
    let aspect = f64::from(size[0]) / f64::from(size[1]);
    let camera = Catcher::new(scene, &[sun], &[]).unwrap().framing(Lens::default(), aspect);
    Shot::new(scene, camera, sun, size)
}

/// The fewest clear pixels between a side of the picture and what is in it.
fn margin(picture: &RgbaImage) -> u32 {
    let (width, height) = picture.dimensions();
    let drawn = picture.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0);
    drawn.map(|(x, y, _)| x.min(y).min(width - 1 - x).min(height - 1 - y)).min().unwrap()
}

#[test]
fn laid_over_white_each_shadow_is_as_dark_as_on_a_real_ground() {
    let scene = table();
    let mut floored = scene.clone();
    // Dark enough for the tone curve to leave it nearly alone.
    let mut floor = Shapes::default().sheet([-9.0; 2], [9.0; 2], -1e-3).finish();
    (floor.material.base_color, floor.material.roughness) = ([0.3, 0.3, 0.3, 1.0], 1.0);
    floored.add(floor, DMat4::IDENTITY);
    let mut renderer = renderer(&floored);
    // Its shadow spans x = −3..1, on the other side from the sun's. Its range sets its exposure.
    let lamp = Lamp { range: 9.0, ..Lamp::at(DVec3::new(1.0, 4.0, 0.0)) };
    let sun = from_above(&scene).suns[0];
    let [left, right] = [(32, 32), (64, 32)];
    for (suns, lamps, shadowed) in [
        (vec![sun], vec![], [false, true]),
        (vec![sun, Sun::towards(DVec3::new(1.0, 1.0, 0.0))], vec![], [true; 2]),
        (vec![sun], vec![lamp], [true; 2]),
        (vec![], vec![lamp], [true, false]),
    ] {
        let shot = Shot { suns, lamps, ..from_above(&scene) };
        let picture = caught(&mut renderer, &scene, &shot, 1);
        let [with, without] = [0, 1].map(|first| {
            let shot = Shot { instances: floored.instances[first..].into(), ..shot.clone() };
            image::DynamicImage::from(renderer.color(&shot, 1, || ()).unwrap()).to_luma8()
        });
        for (at, is_shadowed) in [left, right].into_iter().zip(shadowed) {
            let linear = sciara_scene::linear_from_srgb;
            let right = (linear(with[at][0]) / linear(without[at][0])).powf(1.0 / 2.2);
            let found = 1.0 - f32::from(picture[at][3]) / 255.0;
            assert!(
                (found < 1.0) == is_shadowed && (found - right).abs() < 0.03,
                "{found} for {right} at {at:?}, under {:?} and {:?}",
                shot.suns,
                shot.lamps
            );
            assert_eq!(picture[at].0[..3], [0; 3]);
        }
    }
}

#[test]
fn edges_have_no_fringe_and_a_flat_base_is_whole() {
    // Flat on the ground, so that all of it is one colour and its shadow is hidden.
    let scene =
        scene_of(Shapes::default().color(0xe08040).sheet([-1.0; 2], [1.0; 2], 0.0).finish());
    let mut shot = framed(&scene, Sun::towards(DVec3::Y), [96, 64]);
    let (eye, lens) = (shot.camera.eye, Lens::Orthographic { half_height: 1.5 });
    shot.camera = Camera::looking_at(eye, DVec3::ZERO, lens, scene.bounds());
    let mut renderer = renderer(&scene);
    let picture = caught(&mut renderer, &scene, &shot, 8);
    let plain = renderer.color(&shot, 8, || ()).unwrap();
    let color = plain[(48, 32)];
    let mut edges = 0;
    for (pixel, plain) in picture.pixels().zip(plain.pixels()) {
        assert!(*plain != color || pixel[3] == 255, "{pixel:?} has a hole");
        // Anything fainter than one sample is the shadow that peeps out.
        if pixel[3] >= 255 / 8 {
            let model = (f32::from(pixel[3]) / 255.0 * 8.0 + 0.02).floor() / 8.0;
            let over_black = |at: usize| f32::from(pixel[at]) * f32::from(pixel[3]) / 255.0;
            let is_right = |at| (over_black(at) - model * f32::from(color[at])).abs() < 2.0;
            assert!(pixel[0] == 0 || (0..3).all(is_right), "{pixel:?} for {color:?}");
            edges += u32::from(pixel[3] < 255 && pixel[0] > 0);
        }
    }
    assert!(edges > 50, "{edges}");
}

#[test]
fn every_preset_catches_the_shadow_and_leaves_lit_ground_clear() {
    let scene = table();
    let (shot, mut renderer) = (from_above(&scene), renderer(&scene));
    for preset in Settings::PRESETS {
        let mut settings = Settings::preset(preset).unwrap();
        match &mut settings.layout {
            sciara::Layout::Fixed(fixed) => fixed.resolution = 256,
            sciara::Layout::Follow(it) => (it.resolution, it.width, it.lead) = (256, 16.0, 0.0),
            sciara::Layout::Cascades(cascades) => cascades.resolution = 256,
            sciara::Layout::Sdsm(sdsm) => sdsm.resolution = 256,
            _ => {}
        }
        renderer.shadows.set_settings(settings).unwrap();
        for (x, y, pixel) in caught(&mut renderer, &scene, &shot, 1).enumerate_pixels() {
            // In pixels, from the middle of the table and of its shadow.
            let from = |middle: f32| (x as f32 - middle).abs().max((y as f32 - 31.5).abs());
            let alphas = match (from(47.5), from(63.5)) {
                (..8.0, _) => 255..=255,
                (_, ..4.0) => 100..=140,
                (_, ..12.0) => 0..=140,
                _ => 0..=0,
            };
            assert!(alphas.contains(&pixel[3]), "{preset}: {pixel:?} at {x}, {y}");
        }
    }
}

#[test]
fn the_ground_meets_the_lowest_corner_and_the_framing_holds_the_whole_shadow() {
    let mut scene = scene_of(Shapes::default().ball([0.0; 3], [0.5, 1.0, 0.5], 24).finish());
    let mut renderer = renderer(&scene);
    for (scale, away, sun, size) in [
        (1.0, 0.0, Sun::default(), [96, 64]),
        (1e-3, 0.0, Sun::at_degrees(20.0, 200.0), [64, 96]),
        (1e3, 6.4e6, Sun { diameter_radians: 0.2, ..Sun::at_degrees(30.0, 100.0) }, [96, 64]),
    ] {
        // Turned, so that its box reaches well below it.
        scene.instances[0].world_from_mesh = DMat4::from_translation(DVec3::splat(away))
            * DMat4::from_scale(DVec3::splat(scale))
            * DMat4::from_rotation_z(0.5);
        let foot = scene.points(0..1).map(|point| point.y).fold(f64::MAX, f64::min);
        assert_eq!(Catcher::new(&scene, &[sun], &[]).unwrap().bounds().min.y, foot);
        assert!(scene.bounds().min.y < foot - 0.1 * scale);

        let picture = caught(&mut renderer, &scene, &framed(&scene, sun, size), 1);
        let shadow = picture.pixels().filter(|pixel| (50..255).contains(&pixel[3])).count();
        assert!(
            shadow > 100 && (1..8).contains(&margin(&picture)),
            "{shadow}, {}",
            margin(&picture)
        );
    }
}

#[test]
fn an_endless_shadow_fades_out_within_the_picture() {
    let scene = scene_of(Shapes::default().block([-0.5, 0.0, -0.5], [0.5, 1.0, 0.5]).finish());
    let lamps = vec![Lamp::at(DVec3::new(-3.0, 0.9, 0.0))];
    let catcher = Catcher::new(&scene, &[], &lamps).unwrap();
    let mut shot = Shot { suns: Vec::new(), lamps, ..from_above(&scene) };
    let mut renderer = renderer(&scene);
    shot.camera.eye.x = 4.0;
    let picture = caught(&mut renderer, &scene, &shot, 1);
    let along = Vec::from_iter((21..96).map(|x| picture[(x, 32)][3]));
    let is_gentle = along.array_windows().all(|&[a, b]| a.abs_diff(b) < 12);
    assert!(along[0] > 60 && along[60] == 0 && is_gentle, "{along:?}");

    shot.camera = catcher.framing(Lens::default(), 1.5);
    assert!(margin(&caught(&mut renderer, &scene, &shot, 1)) > 0);
}

#[test]
fn what_leaves_nothing_to_show_is_refused() {
    let refusal = |scene: &Scene, suns: &[Sun], lamps: &[Lamp]| {
        Catcher::new(scene, suns, lamps).unwrap_err().to_string()
    };
    assert!(refusal(&Scene::default(), &[Sun::default()], &[]).contains("no triangles"));
    let (scene, above) = (table(), Lamp::at(DVec3::Y * 4.0));
    let upwards = Cone { direction: DVec3::Y, inner_radians: 0.0, outer_radians: 1.0 };
    let lamps = [
        Lamp::at(DVec3::NEG_Y),
        Lamp { range: 3.0, ..above },
        Lamp { cone: Some(upwards), ..above },
    ];
    assert!(refusal(&scene, &[Sun::towards(DVec3::X)], &lamps).contains("no light"));

    let catcher = Catcher::new(&scene, &[], &[above]).unwrap();
    for (height, lens, cause) in [
        (-0.1, Lens::default(), "not above"),
        (1.0, Lens::Orthographic { half_height: 2.0 }, "does not look down"),
    ] {
        let camera = Camera::looking_at([0.0, height, 5.0].into(), DVec3::Y, lens, scene.bounds());
        assert!(catcher.check(&camera).unwrap_err().to_string().contains(cause), "{cause}");
    }
}
