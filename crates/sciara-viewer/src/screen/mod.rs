//! Draws shots for the window: one picture, or the two sides of a split.

mod canvas;
mod meter;

use std::collections::VecDeque;

use anyhow::Result;
use eframe::egui::TextureId;
use eframe::egui_wgpu::RenderState;
use glam::DVec2;
use sciara::Stats;
use sciara_render::{Gpu, Renderer, Sample, Shot, Show};
use sciara_scene::Scene;

use crate::{Choices, View};
use canvas::{Canvas, Painter, Source};
use meter::Meter;

/// Frames that are averaged once nothing changes. They outlast every preset's redraw schedule.
const SAMPLES: u32 = 16;
/// Frames whose costs are kept.
pub const HISTORY: usize = 90;

/// What the left side of a frame cost.
pub struct Reading {
    pub stats: Stats,
    pub shadow_bytes: u64,
    pub geometry_bytes: u64,
}

pub struct Screen {
    pub gpu: Gpu,
    pub left: Renderer,
    right: Option<Renderer>,
    painter: Painter,
    canvases: [Canvas; 2],
    meter: Meter,
    /// What the canvases hold, and how many frames of it.
    drawn: Option<(Shot, Choices)>,
    samples: u32,
    pub history: VecDeque<Reading>,
}

impl Screen {
    pub fn new(gpu: Gpu, egui: &RenderState, left: Renderer) -> Self {
        Self {
            painter: Painter::new(&gpu),
            canvases: [(); 2].map(|()| Canvas::new(&gpu, egui)),
            meter: Meter::new(&gpu),
            gpu,
            left,
            right: None,
            drawn: None,
            samples: 0,
            history: VecDeque::new(),
        }
    }

    /// Goes over to another scene.
    pub fn replace(&mut self, left: Renderer) {
        (self.left, self.right, self.drawn) = (left, None, None);
        self.history.clear();
    }

    /// Makes the next frame set the renderers up again.
    pub fn forget(&mut self) {
        self.drawn = None;
    }

    /// Brings the pictures up to date. Returns whether another frame of the same shot would add to them.
    pub fn draw(&mut self, scene: &Scene, shot: Shot, choices: &Choices) -> Result<bool> {
        let is_same = self.drawn.as_ref().is_some_and(|it| it.0 == shot && it.1 == *choices);
        if is_same && self.samples == SAMPLES {
            return Ok(false);
        }
        if !is_same {
            (self.samples, self.drawn) = (0, None);
            self.configure(scene, choices)?;
        }
        let is_lit = !matches!(choices.view, View::Visibility | View::Error);
        let has_outlines = is_lit && scene.meshes.iter().any(|mesh| mesh.is_outline);
        let bare = has_outlines.then(|| shot.without_outlines(scene));
        self.sample(bare.as_ref().unwrap_or(&shot), choices.view)?;
        (self.samples, self.drawn) = (self.samples + 1, Some((shot, choices.clone())));
        self.read_costs()?;
        Ok(true)
    }

    /// The left picture, and any right one.
    pub fn textures(&self) -> (TextureId, Option<TextureId>) {
        (self.canvases[0].id, self.right.as_ref().map(|_| self.canvases[1].id))
    }

    /// The mean difference in visibility between the sides, over the pixels that the error metric judges.
    pub fn difference(&self) -> Option<f64> {
        self.right.as_ref().and(self.meter.mean())
    }

    fn configure(&mut self, scene: &Scene, choices: &Choices) -> Result<()> {
        let (left, right) = choices.sides();
        self.left.shadows.set_settings(left)?;
        match (&mut self.right, right) {
            (Some(renderer), Some(settings)) => renderer.shadows.set_settings(settings)?,
            (_, None) => self.right = None,
            (None, Some(settings)) => {
                self.right = Some(Renderer::new(&self.gpu, scene, settings)?);
                self.meter = Meter::new(&self.gpu);
            }
        }
        Ok(())
    }

    fn sample(&mut self, shot: &Shot, view: View) -> Result<()> {
        let show = match view {
            View::Color => Show::Color,
            View::Visibility | View::Error => Show::Visibility,
            View::Debug(debug) => Show::Debug(debug),
        };
        let index = if view == View::Color { self.samples } else { 0 };
        let is_split = self.right.is_some();
        for renderer in [&mut self.left].into_iter().chain(&mut self.right) {
            renderer.submit(shot, show, nth_sample(index), is_split)?;
        }
        let judged = self.left.judged().zip(self.right.as_ref().and_then(Renderer::judged));
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let renderers = [&self.left].into_iter().chain(&self.right);
        for (side, (renderer, canvas)) in renderers.zip(&mut self.canvases).enumerate() {
            let source = match (view, judged) {
                (View::Error, Some(pair)) if side == 0 => Source::Difference(pair.into()),
                (View::Error | View::Visibility, _) => Source::Grey(renderer.picture()),
                (View::Color, _) if index == 0 => Source::Smoothed(renderer.picture()),
                _ => Source::Color(renderer.picture()),
            };
            self.painter.paint(&mut encoder, canvas.sized(shot.size), source, index);
        }
        if let Some(pair) = judged {
            self.meter.measure(&mut encoder, pair.into());
        }
        self.gpu.queue.submit([encoder.finish()]);
        Ok(self.gpu.take_error().map_or(Ok(()), Err)?)
    }

    fn read_costs(&mut self) -> Result<()> {
        let shadows = &self.left.shadows;
        let known = self.history.back().map(|last| last.stats.frame);
        if let Some(stats) = shadows.stats(self.left.view)?.filter(|it| Some(it.frame) != known) {
            let (shadow_bytes, geometry_bytes) = (shadows.shadow_bytes(), shadows.geometry_bytes());
            self.history.push_back(Reading { stats, shadow_bytes, geometry_bytes });
            self.history.drain(..self.history.len().saturating_sub(HISTORY));
        }
        Ok(())
    }
}

/// Any first few are evenly spread, from the pixel's centre on (Roberts 2018).
fn nth_sample(index: u32) -> Sample<'static> {
    let [x, y, alpha] =
        [0.819_172_5, 0.671_043_6, 0.549_700_5].map(|step| (0.5 + step * f64::from(index)).fract());
    Sample { jitter: DVec2::new(x, y) - 0.5, blend_cutoff: alpha as f32, catcher: None }
}
