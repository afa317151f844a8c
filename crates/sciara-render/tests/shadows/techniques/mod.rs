//! The classic techniques, and the faults that every technique must be free of.

mod biases;
mod changes;
mod debug;
mod layouts;
mod moments;
mod pairs;
mod refusals;
mod schedules;
mod steadiness;

use glam::{DVec3, Vec3};
use sciara::{Cascades, Layout, Settings};
use sciara_render::{Renderer, Show};
use sciara_scene::Shapes;

use crate::host::probe;
use crate::rig::*;

/// A preset with maps of 512², which a software rasteriser fills quickly. A following box shrinks
/// with its map.
fn small(preset: &str) -> Settings {
    let mut settings = Settings::preset(preset).unwrap();
    match &mut settings.layout {
        Layout::Fixed(fixed) => fixed.resolution = 1024,
        Layout::Follow(follow) => {
            (follow.resolution, follow.lead) = (follow.resolution / 4, 8.0);
            (follow.width, follow.depth) = (24.0, 50.0);
        }
        Layout::Cascades(cascades) => cascades.resolution = 512,
        Layout::Sdsm(sdsm) => sdsm.resolution = 512,
        _ => {}
    }
    settings
}

fn small_cascades() -> Cascades {
    Cascades { resolution: 512, ..Cascades::default() }
}

/// Slats 10 cm wide and as far apart, along x.
fn fence() -> sciara_scene::Mesh {
    let mut slats = Shapes::default();
    for x in (0..20).map(|slat| 0.2 * slat as f32 - 2.0) {
        slats.block([x, 0.0, 0.0], [x + 0.1, 1.5, 0.02]);
    }
    slats.finish()
}

impl Rig {
    fn with(&self, settings: impl Into<Settings>) -> Renderer {
        Renderer::new(&GPU, &self.scene, settings.into()).unwrap()
    }

    /// Visibility on the next frame, under new settings.
    fn under(&self, renderer: &mut Renderer, settings: impl Into<Settings>) -> Vec<f32> {
        renderer.shadows.set_settings(settings.into()).unwrap();
        renderer.visibility(&self.shot).unwrap()
    }

    /// Draws a frame, and reads visibility at points in the world that face up.
    fn at_points(&self, renderer: &mut Renderer, points: &[DVec3]) -> Vec<f32> {
        renderer.frame(&self.shot, Show::Visibility).unwrap();
        let from_eye: Vec<_> =
            points.iter().map(|at| (at - self.shot.camera.eye).as_vec3()).collect();
        probe(&renderer.shadows, renderer.view, 0, &from_eye, Vec3::Y)
    }
}

/// `count` points from one to the other.
fn line(from: impl Into<DVec3>, to: impl Into<DVec3>, count: u32) -> Vec<DVec3> {
    let (from, to) = (from.into(), to.into());
    (0..count).map(|at| from.lerp(to, f64::from(at) / f64::from(count - 1))).collect()
}

fn least(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().min_by(f32::total_cmp).expect("there is nothing to judge")
}

fn most(values: impl IntoIterator<Item = f32>) -> f32 {
    -least(values.into_iter().map(|value| -value))
}

fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len() as f32
}
