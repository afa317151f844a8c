//! The two cards over the picture: the controls, and the graphs.

mod graphs;
mod scene;
mod shadows;
mod sun;

use eframe::egui::{self, Align2, Color32, RichText, Ui, vec2};
use sciara::DebugView;

use crate::View;
use crate::app::App;

pub const ACCENT: Color32 = Color32::from_rgb(255, 184, 77);
pub const WARNING: Color32 = Color32::from_rgb(255, 150, 130);
const WIDTH: f32 = 272.0;
const MARGIN: f32 = 12.0;

pub fn set_style(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.global_style_mut(|style| {
        style.animation_time = 0.0;
        style.spacing.item_spacing = vec2(5.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.text_styles.insert(egui::TextStyle::Small, egui::FontId::proportional(11.0));
        let visuals = &mut style.visuals;
        visuals.selection.bg_fill = ACCENT;
        visuals.selection.stroke.color = Color32::BLACK;
        visuals.weak_text_color = Some(Color32::from_gray(150));
        visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(205);
        visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(225);
        visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(48, 52, 62);
    });
}

pub fn card() -> egui::Frame {
    let fill = Color32::from_rgba_unmultiplied(16, 18, 24, 232);
    egui::Frame::new().fill(fill).corner_radius(8).inner_margin(MARGIN)
}

pub fn show(app: &mut App, ui: &Ui) {
    let window = ui.content_rect().size();
    let title = RichText::new("Sciara").size(19.0).color(ACCENT);
    let (costs, has_room) = ("Cost of the shadows", window.x > 2.4 * WIDTH);
    // The map's inset is at the left.
    let [controls, graphs] = match app.choices.view {
        View::Debug(DebugView::Map) => [Align2::RIGHT_TOP, Align2::LEFT_TOP],
        _ => [Align2::LEFT_TOP, Align2::RIGHT_TOP],
    };
    corner(ui, controls, title, window.x > 2.0 * WIDTH, |ui| {
        shadows::presets(app, ui);
        section(ui, "Compare and inspect", true, |ui| shadows::views(app, ui));
        section(ui, "Scene", true, |ui| scene::show(app, ui));
        section(ui, "Sun", true, |ui| sun::show(&mut app.stage.sun, ui));
        section(ui, "Settings", false, |ui| shadows::settings(app, ui));
        if !has_room {
            section(ui, costs, false, |ui| graphs::show(&app.screen, ui));
        }
    });
    shadows::refusal(app, ui);
    if has_room {
        let title = RichText::new(costs).strong();
        corner(ui, graphs, title, window.x > 4.0 * WIDTH, |ui| graphs::show(&app.screen, ui));
    }
}

/// A card that folds up, and scrolls if the window is short.
fn corner(ui: &Ui, corner: Align2, title: RichText, is_open: bool, contents: impl FnOnce(&mut Ui)) {
    let height = (ui.content_rect().height() - 4.0 * MARGIN - 32.0).max(1.0);
    let area = egui::Area::new(ui.scope_id().with(title.text()))
        .anchor(corner, -MARGIN * corner.to_sign());
    area.constrain(false).show(ui, |ui| {
        card().show(ui, |ui| {
            egui::CollapsingHeader::new(title).default_open(is_open).show_unindented(ui, |ui| {
                ui.set_width(WIDTH);
                egui::ScrollArea::vertical()
                    .max_height(height)
                    .min_scrolled_height(height)
                    .show(ui, contents);
            });
        });
    });
}

fn section(ui: &mut Ui, title: &str, is_open: bool, contents: impl FnOnce(&mut Ui)) {
    ui.separator();
    let header = egui::CollapsingHeader::new(RichText::new(title).strong());
    header.default_open(is_open).show_unindented(ui, contents);
}

/// A button that is lit while it `is_chosen`.
fn chip(ui: &mut Ui, is_chosen: bool, name: &str) -> egui::Response {
    ui.add(egui::Button::new(name).selected(is_chosen).wrap_mode(egui::TextWrapMode::Extend))
}
