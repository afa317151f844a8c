//! Rays, contact shadows and tints.

mod contact;
mod hardware;
mod rays;
mod tints;

use glam::{DVec3, Vec3};
use sciara::{Settings, Stats};
use sciara_render::Renderer;
use sciara_scene::{Lamp, Material, Mesh, Shapes, Sun};

use crate::rig::*;

const SMALL: [u32; 2] = [320, 180];

fn preset(name: &str) -> Settings {
    let lamps = sciara::Lamps { budget_mib: 16, ..Default::default() };
    Settings::preset(name).unwrap().with_lamps(lamps)
}

fn hard(sun: Sun) -> Sun {
    Sun { diameter_radians: 0.0, ..sun }
}

fn stats(renderer: &Renderer) -> Stats {
    renderer.shadows.stats(renderer.view).unwrap().unwrap()
}

fn at_night(mut rig: Rig, lamps: impl IntoIterator<Item = Lamp>) -> Rig {
    (rig.shot.suns, rig.shot.lamps) = (Vec::new(), lamps.into_iter().collect());
    rig.shot.shown_lamp = Some(0);
    rig
}

fn glass(color: Vec3) -> Shapes {
    let base_color = color.extend(1.0).into();
    Shapes::new(Material { base_color, transmission: 1.0, metallic: 0.0, ..Material::default() })
}

/// A box, a ball, wires thinner than a pixel, and a card whose alpha cuts it in half.
fn clutter() -> Rig {
    let mut things = Shapes::default();
    things.ball([-2.0, 0.6, 1.0], [0.6; 3], 16);
    for x in (0..8).map(|at| 1.0 + 0.3 * at as f32) {
        things.rod([[x, 0.0, 1.0], [x + 0.3, 2.5, 1.0]], [0.008; 2], 5);
    }
    let material = Material { alpha: sciara_scene::AlphaMode::Mask(0.5), ..Material::default() };
    let mut card = Shapes::new(material).sheet([-3.5, -2.0], [-1.5, -0.5], 2.0).finish();
    let alpha = |at: &[f32; 3]| [1.0, 1.0, 1.0, f32::from(at[0] < -3.0)];
    card.colors = card.positions.iter().map(alpha).collect();
    Rig::new([ground(40.0), cube(), things.finish(), card]).sized(SMALL)
}
