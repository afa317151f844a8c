//! Casters, and holes in them, that are thinner than a texel.

use glam::{DVec3, Vec3};
use image::{Rgba, RgbaImage};
use sciara_scene::{AlphaMode, Material, Scene, Shapes, Sun, Texture, Wrap};
use sciara_truth::Tracer;

use crate::host::probe;
use crate::rig::*;

#[test]
fn sheets_cast_from_both_sides_and_thin_rods_fade_and_hold_still() {
    const STRIDE: usize = 3;
    let mut sheets = Shapes::default();
    sheets.sheet([-2.0, -1.0], [-1.0, 0.0], 1.0).sheet([2.0, -1.0], [1.0, 0.0], 1.0);
    let diameters = [0.02, 0.005, 0.001];
    let rods = diameters.map(|diameter| {
        let mut rods = Shapes::default();
        for z in (0..12).map(|rod| 0.15 * rod as f32) {
            rods.rod([[-2.0, 1.0, -0.2 * z], [2.0, 1.0, 0.3 + z]], [diameter / 2.0; 2], 8);
        }
        rods.finish()
    });
    let mut rig = Rig::new([ground(40.0), sheets.finish()].into_iter().chain(rods));
    rig = rig.sun(Sun::at_degrees(45.0, 170.0)).seen([0.0, 7.0, 6.0], [0.0, 0.0, 1.0]);
    let mut renderer = rig.renderer();
    rig.shot.instances.truncate(2);
    rig.assert_matches(&renderer.visibility(&rig.shot).unwrap(), "sheets");

    let across: Vec<_> =
        (0..2000).map(|at| DVec3::new(1e-3, 0.0, 1e-3) * f64::from(at) + DVec3::Z).collect();
    for (mesh, diameter) in (2..).zip(diameters) {
        rig.shot.instances[1].mesh = mesh;
        let mut rig = rig.clone();
        // However they lie among the texels, they take away about as much light as they should.
        for shift in [0.0, 0.003] {
            rig.shot.instances[1].world_from_mesh = moved(0.0, 0.0, shift);
            let truth = rig.sampled_truth(&Tracer::new(&rig.posed()), STRIDE, 32);
            let shown = renderer.visibility(&rig.shot).unwrap();
            let shown: Vec<_> = shown.into_iter().step_by(STRIDE).collect();
            let (score, without) = (truth.score(&shown), truth.score(&vec![1.0; shown.len()]));
            let share = 1.0 + (score.too_dark - score.too_lit) / without.too_lit;
            assert!((share - 1.0).abs() < 0.35, "{diameter} m, moved by {shift}: {share}");
        }
        let [before, after] = [1e-3; 2].map(|step| {
            rig.shot.camera.eye += step;
            renderer.visibility(&rig.shot).unwrap();
            let from_eye: Vec<_> =
                across.iter().map(|at| (at - rig.shot.camera.eye).as_vec3()).collect();
            probe(&renderer.shadows, renderer.view, 0, &from_eye, Vec3::Y)
        });
        let worst = before
            .iter()
            .zip(&after)
            .map(|(before, after)| (before - after).abs())
            .fold(0.0, f32::max);
        assert!(worst < 0.02 && before.iter().any(|&lit| lit < 0.95), "{diameter} m: {worst}");
    }
}

#[test]
fn a_cutout_keeps_its_coverage_at_any_distance() {
    // A quarter is opaque, and the rest is cut only if alpha is scaled as well.
    let texel = |x: u32, y: u32| Rgba([255, 255, 255, if x < 16 && y < 16 { 255 } else { 153 }]);
    let mut scene = Scene { images: vec![RgbaImage::from_fn(32, 32, texel)], ..Scene::default() };
    scene.add(ground(400.0), moved(0.0, 0.0, 0.0));
    let cases = [("texture", 0.8, 1.0, 1.0), ("factor", 0.4, 0.5, 1.0), ("colour", 0.4, 1.0, 0.5)];
    for (_, cutoff, factor, vertex_alpha) in cases {
        let material = Material {
            base_color: [1.0, 1.0, 1.0, factor],
            base_color_texture: Some(Texture { image: 0, wrap: [Wrap::Repeat; 2] }),
            alpha: AlphaMode::Mask(cutoff),
            ..Material::default()
        };
        let corners = [[-12.0, 0.0, 0.0], [12.0, 0.0, 0.0], [12.0, 12.0, 0.0], [-12.0, 12.0, 0.0]];
        let mut card = Shapes::new(material).polygon(&corners).finish();
        card.uvs.iter_mut().for_each(|uv| *uv = [uv[0] * 120.0, uv[1] * 60.0]);
        card.colors.iter_mut().for_each(|color| color[3] = vertex_alpha);
        scene.add(card, moved(0.0, 0.0, 0.0));
    }
    let mut rig = Rig::of(scene).sun(Sun::at_degrees(45.0, 170.0));
    let mut renderer = rig.renderer();
    rig.shot.instances.truncate(2);
    for distance in [3.0, 30.0, 150.0] {
        let target = DVec3::new(0.0, 0.0, 2.0);
        let mut rig = rig.clone().seen(target + DVec3::new(0.0, 0.8, 0.6) * distance, target);
        let is_shaded = |at: &DVec3| at.y < 1e-3 && at.x.abs() < 9.0 && (0.5..11.0).contains(&at.z);
        let shaded: Vec<_> =
            rig.positions().iter().map(|at| at.as_ref().is_some_and(is_shaded)).collect();
        for (mesh, (name, ..)) in (1..).zip(cases) {
            rig.shot.instances[1].mesh = mesh;
            let shown = renderer.visibility(&rig.shot).unwrap();
            let lit: Vec<_> =
                shown.iter().zip(&shaded).filter(|it| *it.1).map(|it| f64::from(*it.0)).collect();
            let mean = lit.iter().sum::<f64>() / lit.len() as f64;
            assert!(lit.len() > 1000 && (mean - 0.75).abs() < 0.05, "{name}, {distance} m: {mean}");
        }
    }
}
