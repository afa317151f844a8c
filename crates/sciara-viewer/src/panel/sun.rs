//! A dial of the sky, on which the sun is dragged.

use eframe::egui::{self, Color32, Sense, Ui, Vec2};
use glam::DVec2;

use super::ACCENT;
use crate::stage::SunControl;

const RADIUS: f32 = 42.0;

pub fn show(sun: &mut SunControl, ui: &mut Ui) {
    ui.horizontal(|ui| {
        dial(sun, ui);
        ui.vertical(|ui| {
            ui.label(format!("{:.1}° above the horizon", sun.shown_degrees().y));
            let mut degrees = sun.shown.diameter_radians.to_degrees();
            ui.spacing_mut().slider_width = 70.0;
            let width = egui::Slider::new(&mut degrees, 0.0..=20.0)
                .logarithmic(true)
                .smallest_positive(0.1);
            if ui
                .add(width.clamping(egui::SliderClamping::Edits).max_decimals(2).suffix("° wide"))
                .changed()
            {
                sun.diameter_degrees = Some(degrees);
            }
            ui.horizontal(|ui| {
                ui.checkbox(&mut sun.is_turning, "Let it turn");
                if ui.button("Reset").clicked() {
                    sun.let_go();
                }
            });
        });
    });
}

/// Seen from above, with −Z at the top: the zenith is in the middle, and the horizon is the rim.
fn dial(sun: &mut SunControl, ui: &mut Ui) {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(2.0 * RADIUS + 8.0), Sense::drag());
    if let Some(pointer) = response.interact_pointer_pos() {
        let offset = (pointer - rect.center()) / RADIUS;
        let elevation = (90.0 * (1.0 - offset.length())).max(1.0);
        sun.degrees =
            Some(DVec2::new(offset.x.atan2(offset.y).to_degrees().into(), elevation.into()));
    }
    let painter = ui.painter();
    painter.circle_filled(rect.center(), RADIUS, Color32::from_rgb(34, 48, 76));
    for ring in 1..=3 {
        painter.circle_stroke(
            rect.center(),
            RADIUS * ring as f32 / 3.0,
            (1.0, Color32::from_white_alpha(30)),
        );
    }
    let degrees = sun.shown_degrees().as_vec2();
    let offset = Vec2::from(degrees.x.to_radians().sin_cos()) * (1.0 - degrees.y.max(0.0) / 90.0);
    painter.circle_filled(rect.center() + offset * RADIUS, 6.0, ACCENT);
}
