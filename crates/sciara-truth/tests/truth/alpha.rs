//! Where cutout materials let light through.

use glam::{DMat4, DVec3};
use image::{Rgba, RgbaImage};
use sciara_scene::{AlphaMode, Mesh, Scene, Texture, Wrap};
use sciara_truth::Tracer;

use crate::stage::*;

/// A sheet 1 m up whose texture coordinates are its x and z.
fn card(alpha: AlphaMode, factor: f32) -> Mesh {
    let mut card = sheet([-4.0; 2], [4.0; 2], 1.0);
    card.uvs = card.positions.iter().map(|&[x, _, z]| [x, z]).collect();
    card.material.alpha = alpha;
    card.material.base_color[3] = factor;
    card
}

/// The card with a 2 × 2 texture, whose alphas are given row by row.
fn textured(mut card: Mesh, alphas: [[u8; 2]; 2], wrap: [Wrap; 2]) -> Scene {
    card.material.base_color_texture = Some(Texture { image: 0, wrap });
    let image = RgbaImage::from_fn(2, 2, |x, y| Rgba([0, 0, 0, alphas[y as usize][x as usize]]));
    Scene { images: vec![image], ..scene_of([card]) }
}

fn blocks(scene: &Scene, x: f64, z: f64) -> bool {
    lit_at(scene, sun_overhead(0.0), x, z) == 0.0
}

fn blocks_with(alpha: AlphaMode, factor: f32) -> bool {
    blocks(&scene_of([card(alpha, factor)]), 0.1, 0.2)
}

#[test]
fn mask_cuts_below_its_cutoff() {
    let found = [0.29, 0.3, 0.31].map(|factor| blocks_with(AlphaMode::Mask(0.3), factor));
    assert_eq!(found, [false, true, true]);
}

#[test]
fn blend_blocks_its_alpha_and_is_seen_from_a_half() {
    for (alpha, is_seen) in [(0.0, false), (0.49, false), (0.5, true), (1.0, true)] {
        let scene = scene_of([card(AlphaMode::Blend, alpha)]);
        assert_near(lit_at(&scene, sun_overhead(0.0), 0.1, 0.2), (1.0 - alpha).into(), 1e-6);
        assert_eq!(Tracer::new(&scene).surface(DVec3::ZERO, DVec3::Y, 9.0).is_some(), is_seen);
    }
}

#[test]
fn opaque_ignores_alpha() {
    assert!(blocks_with(AlphaMode::Opaque, 0.0));
}

#[test]
fn texture_coordinates_start_at_the_top_left() {
    let scene = textured(card(AlphaMode::Mask(0.5), 1.0), [[0, 255], [0, 0]], [Wrap::Repeat; 2]);
    let found = [0.25, 0.75].map(|v| [0.25, 0.75].map(|u| blocks(&scene, u, v)));
    assert_eq!(found, [[false, true], [false, false]]);
}

#[test]
fn alpha_is_interpolated_between_texel_centres() {
    // Alpha climbs from 0 at u = 0.25 to 1 at u = 0.75, so it is 0.2 at u = 0.35.
    let scene = textured(card(AlphaMode::Mask(0.2), 1.0), [[0, 255]; 2], [Wrap::Clamp; 2]);
    assert_eq!([0.349, 0.351].map(|u| blocks(&scene, u, 0.5)), [false, true]);
}

#[test]
fn each_axis_wraps_by_its_own_mode() {
    let outside = [-0.75, -0.25, 1.25, 1.75];
    for (wrap, expected) in [
        (Wrap::Repeat, [false, true, false, true]),
        (Wrap::Mirror, [true, false, true, false]),
        (Wrap::Clamp, [false, false, true, true]),
    ] {
        let across = textured(card(AlphaMode::Mask(0.5), 1.0), [[0, 255]; 2], [wrap, Wrap::Repeat]);
        let down =
            textured(card(AlphaMode::Mask(0.5), 1.0), [[0; 2], [255; 2]], [Wrap::Repeat, wrap]);
        assert_eq!(outside.map(|u| blocks(&across, u, 0.3)), expected, "{wrap:?} across");
        assert_eq!(outside.map(|v| blocks(&down, 0.3, v)), expected, "{wrap:?} down");
    }
}

#[test]
fn factor_vertex_colour_and_texture_multiply() {
    // 0.5 × 0.8 × (x + 4) / 8 is 0.3 at x = 2.
    let mut card = card(AlphaMode::Mask(0.3), 0.5);
    card.colors = card.positions.iter().map(|&[x, ..]| [1.0, 1.0, 1.0, (x + 4.0) / 8.0]).collect();
    let scene = textured(card, [[204; 2]; 2], [Wrap::Repeat; 2]);
    assert_eq!([1.99, 2.01].map(|x| blocks(&scene, x, 0.0)), [false, true]);
}

#[test]
fn a_ray_goes_on_through_a_hole() {
    let mut scene = textured(card(AlphaMode::Mask(0.5), 1.0), [[0, 255]; 2], [Wrap::Clamp; 2]);
    scene.add(sheet([-4.0; 2], [4.0; 2], 0.5), DMat4::IDENTITY);
    let tracer = Tracer::new(&scene);
    let seen = |x| tracer.surface(DVec3::new(x, 3.0, 0.0), DVec3::NEG_Y, 9.0).unwrap().position.y;
    assert_near(seen(0.25), 0.5, 1e-6);
    assert_near(seen(0.75), 1.0, 1e-6);
}
