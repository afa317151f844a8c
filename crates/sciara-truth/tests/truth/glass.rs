//! How much of each colour passes translucent materials.

use glam::{DMat4, DVec3, Vec2, Vec3, Vec4};
use image::{Rgba, RgbaImage};
use sciara_scene::{AlphaMode, Material, Mesh, Scene, Shapes, Texture, Wrap};
use sciara_truth::Tracer;

use crate::stage::*;

const AMBER: Vec3 = Vec3::new(0.9, 0.5, 0.1);
const TEAL: Vec3 = Vec3::new(0.1, 0.6, 0.8);

fn glass(color: Vec3) -> Material {
    Material { base_color: color.extend(1.0).into(), transmission: 1.0, ..Material::default() }
}

/// A sheet whose texture coordinates are its x and z.
fn pane(material: Material, y: f32) -> Mesh {
    let pane = sheet([-4.0; 2], [4.0; 2], y);
    Mesh { uvs: pane.positions.iter().map(|&[x, _, z]| [x, z]).collect(), material, ..pane }
}

fn texture(image: usize) -> Option<Texture> {
    Some(Texture { image, wrap: [Wrap::Clamp; 2] })
}

fn row(texels: &[[u8; 4]]) -> RgbaImage {
    RgbaImage::from_fn(texels.len() as u32, 1, |x, _| Rgba(texels[x as usize]))
}

fn passes(scene: &Scene, x: f64, z: f64) -> Vec3 {
    Tracer::new(scene).transmittance(DVec3::new(x, 0.0, z), &sun_overhead(0.0), 1, [0.5; 2])
}

#[track_caller]
fn assert_color(found: Vec3, expected: Vec3, tolerance: f32) {
    assert!(found.abs_diff_eq(expected, tolerance), "found {found}, expected {expected}");
}

#[test]
fn alpha_covers_and_the_dielectric_part_of_the_cover_transmits() {
    let solid = AMBER * 0.8 * 0.75;
    for (alpha, expected) in [
        (AlphaMode::Opaque, solid),
        (AlphaMode::Mask(0.3), solid),
        (AlphaMode::Mask(0.5), Vec3::ONE),
        (AlphaMode::Blend, 0.6 + 0.4 * solid),
    ] {
        let base_color = AMBER.extend(0.4).into();
        let material =
            Material { base_color, transmission: 0.8, metallic: 0.25, alpha, ..glass(AMBER) };
        let scene = scene_of([pane(material, 1.0)]);
        assert_color(passes(&scene, 0.1, 0.2), expected, 1e-6);
        let grey = lit_at(&scene, sun_overhead(0.53), 0.1, 0.2);
        assert_near(grey, f64::from(expected.element_sum() / 3.0), 1e-6);
    }
}

#[test]
fn colour_is_decoded_before_it_is_filtered_and_the_other_textures_are_linear() {
    let material = Material {
        base_color_texture: texture(0),
        transmission_texture: texture(1),
        metallic_roughness_texture: texture(2),
        metallic: 1.0,
        ..glass(Vec3::ONE)
    };
    let colors = row(&[[0, 128, 255, 0], [255, 128, 255, 0]]);
    let images = vec![colors, row(&[[204, 0, 0, 0]]), row(&[[255, 255, 51, 255]])];
    let mesh = Mesh { colors: vec![[1.0, 1.0, 0.25, 0.0]; 4], ..pane(material, 1.0) };
    let expected = Vec3::new(0.5, 0.215_861, 0.25) * 0.8 * 0.8;
    assert_color(passes(&Scene { images, ..scene_of([mesh]) }, 0.5, 0.3), expected, 1e-5);
}

#[test]
fn panes_multiply_and_an_opaque_sheet_among_them_blocks() {
    let mut scene =
        scene_of([pane(glass(AMBER), 1.0), pane(glass(TEAL), 3.0), pane(glass(TEAL), -1.0)]);
    scene.add(sheet([1.0; 2], [2.0; 2], 2.0), DMat4::IDENTITY);
    assert_color(passes(&scene, 0.1, 0.2), AMBER * TEAL, 1e-6);
    assert_eq!(passes(&scene, 1.3, 1.6), Vec3::ZERO);
}

#[test]
fn a_shared_edge_or_corner_tints_once() {
    let tile = Mesh { material: glass(AMBER), ..sheet([0.0; 2], [1.0; 2], 1.0) };
    let mut scene = scene_of([tile]);
    for [x, z] in [[-1.0, 0.0], [0.0, -1.0], [-1.0, -1.0]] {
        scene.place(0, DMat4::from_translation(DVec3::new(x, 0.0, z)));
    }
    for [x, z] in [[0.5, 0.5], [0.0, 0.3], [0.0, 0.0]] {
        assert_color(passes(&scene, x, z), AMBER, 1e-6);
    }
}

#[test]
fn a_closed_shape_tints_going_in_and_coming_out() {
    let ball = Shapes::default().ball([0.0, 2.0, 0.0], [1.0; 3], 16).finish();
    let scene = scene_of([Mesh { material: glass(AMBER), ..ball }]);
    for [x, z] in [[0.0, 0.0], [0.3, 0.0], [0.21, 0.37]] {
        assert_color(passes(&scene, x, z), AMBER * AMBER, 1e-6);
    }
}

#[test]
fn a_camera_sees_glass_and_it_is_not_tinted_by_itself() {
    let scene = scene_of([pane(glass(AMBER), 0.5), sheet([-4.0; 2], [4.0; 2], 0.0)]);
    let pixel = |height| {
        let camera = camera_above(height);
        Tracer::new(&scene).color_pixel(&camera, &sun_overhead(0.53), [1, 1], [0, 0], 16).judged()
    };
    assert_eq!([1.0, 0.25].map(pixel), [Some(Vec3::ONE), Some(AMBER)]);
}

#[test]
fn a_picture_resolves_the_penumbra_between_two_tints_of_one_grey() {
    let half =
        |from, to, color| Mesh { material: glass(color), ..sheet([from, -9.0], [to, 9.0], 16.0) };
    let (left, right) = (AMBER, Vec3::new(AMBER.z, AMBER.y, AMBER.x));
    let scene =
        scene_of([half(-9.0, 0.0, left), half(0.0, 9.0, right), sheet([-2.0; 2], [2.0; 2], 0.0)]);
    let sun = sun_overhead(4.0);
    let truth = Tracer::new(&scene).color_picture(&camera_above(0.5), &sun, [50; 2], 256, || ());
    for (at, pixel) in truth.pixels.iter().enumerate() {
        let x = ((at % 50) as f64 + 0.5) / 25.0 - 1.0;
        let share = uncovered(x / disc_radius(sun, 16.0)) as f32;
        assert_color(pixel.judged().unwrap(), left.lerp(right, share), 0.02);
    }
}

#[test]
fn a_materials_filter_passes_what_the_material_does() {
    let colors = row(&[[250, 120, 30, 200], [40, 220, 160, 60]]);
    let images = vec![colors, row(&[[230, 0, 90, 0], [80, 0, 10, 0]]), row(&[[128, 0, 200, 0]])];
    for case in 0..3 * 16 {
        let has = |bit: usize| case >> bit & 1 == 1;
        let material = Material {
            base_color: AMBER.extend(0.9).into(),
            base_color_texture: texture(0).filter(|_| has(0)),
            transmission_texture: texture(1).filter(|_| has(1)),
            metallic_roughness_texture: texture(2).filter(|_| has(2)),
            transmission: if has(3) { 0.9 } else { 0.0 },
            metallic: 0.4,
            alpha: [AlphaMode::Opaque, AlphaMode::Mask(0.5), AlphaMode::Blend][case / 16],
            ..Material::default()
        };
        let filter = material.filter(&images);
        assert_eq!(filter.is_some(), has(3) || case / 16 == 2, "{material:?}");
        let Some(filter) = filter else { continue };
        let baked: Vec<_> = filter.image.iter().map(|(image, _)| image.as_ref().clone()).collect();
        let scene = Scene { images: images.clone(), ..scene_of([pane(material, 1.0)]) };
        for u in [0.25, 0.75] {
            let texel = (filter.image.as_ref()).map_or(Vec4::ONE, |&(_, wrap)| {
                Texture { image: 0, wrap }.color_at(&baked, Vec2::new(u, 0.4))
            });
            let color = Vec4::from(filter.factor) * texel;
            let cover = filter.cutoff.map_or(color.w, |cutoff| f32::from(color.w >= cutoff));
            assert_color(
                1.0 - cover + cover * color.truncate(),
                passes(&scene, u.into(), 0.4),
                0.004,
            );
        }
    }
}
