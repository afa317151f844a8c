//! Presets, the split, the views and the settings.

use eframe::egui::{self, RichText, Ui};
use sciara::{DebugView, FixedBox, Layout, Settings, Volume};

use super::{WARNING, chip};
use crate::View;
use crate::app::App;
use crate::choices::TRUTH;
use crate::settings::{preset_of, to_rust, to_toml};

pub fn presets(app: &mut App, ui: &mut Ui) {
    let current = preset_of(&app.choices.settings);
    ui.horizontal_wrapped(|ui| {
        for &name in Settings::PRESETS {
            if chip(ui, current == Some(name), name).clicked() {
                app.set_settings(Settings::preset(name).unwrap_or_default());
            }
        }
    });
    ui.horizontal(|ui| {
        ui.checkbox(&mut app.choices.is_low_power, "Low power")
            .on_hover_text("Coarser shadows, and a nearer horizon (K)");
        ui.spacing_mut().slider_width = 64.0;
        let scale =
            egui::Slider::new(&mut app.scale, 0.25..=2.0).step_by(0.25).suffix("×").text("Pixels");
        ui.add(scale).on_hover_text("The picture's pixels across one of the window's");
    });
}

pub fn views(app: &mut App, ui: &mut Ui) {
    let choices = &mut app.choices;
    let current = choices.sides().1.as_ref().and_then(preset_of);
    let label = |name: Option<&'static str>| match name {
        Some(TRUTH) => "ray-traced truth",
        name => name.unwrap_or("nothing"),
    };
    ui.horizontal(|ui| {
        ui.label("Split with");
        egui::ComboBox::from_id_salt("versus").height(400.0).selected_text(label(current)).show_ui(
            ui,
            |ui| {
                let others =
                    Settings::PRESETS.iter().filter(|&&name| name != TRUTH).copied().map(Some);
                for name in [None, Some(TRUTH)].into_iter().chain(others) {
                    if ui.selectable_label(name == current, label(name)).clicked() {
                        choices.versus = name.and_then(|name| Settings::preset(name).ok());
                    }
                }
            },
        );
    });
    ui.horizontal_wrapped(|ui| {
        for (view, name, meaning) in View::ALL {
            if chip(ui, choices.view == view, name).on_hover_text(meaning).clicked() {
                choices.view = view;
            }
        }
    });
    let is_fixed = matches!(choices.settings.layout, Layout::Fixed(_));
    if is_fixed && ui.button("Place the box by hand").clicked() {
        place_box(app);
    }
}

/// Shows the fixed box and its handles. One that was fitted starts in the middle of the scene.
fn place_box(app: &mut App) {
    let (mut settings, bounds) = (app.choices.settings.clone(), app.stage.scene().bounds());
    if let Layout::Fixed(FixedBox { volume, .. }) = &mut settings.layout {
        let (centre, radius) = (bounds.centre().into(), bounds.radius());
        volume.get_or_insert(Volume { centre, width: radius / 2.0, depth: 2.0 * radius });
    }
    app.set_settings(settings);
    app.choices.view = View::Debug(DebugView::Volume);
}

pub fn settings(app: &mut App, ui: &mut Ui) {
    ui.horizontal(|ui| {
        let settings = app.choices.settings.clone();
        if ui.button("Save as TOML").clicked() {
            app.errands
                .save("toml", to_toml("Settings for Sciara", &settings).map(String::into_bytes));
        }
        if ui.button("Copy as Rust").clicked() {
            ui.copy_text(to_rust(&settings));
            app.notices.say("Copied the settings as Rust".into());
        }
    });
    match app.form.show(ui) {
        Some(Ok(settings)) => app.try_settings(settings),
        Some(Err(error)) => app.notices.complain(error.to_string()),
        None => {}
    }
}

/// Why the form's settings are not in force. It floats, so that the field being dragged stays put.
pub fn refusal(app: &App, ui: &Ui) {
    let Some(refusal) = &app.refusal else { return };
    let area = egui::Area::new(ui.scope_id().with("refusal"))
        .order(egui::Order::Foreground)
        .interactable(false);
    area.anchor(egui::Align2::CENTER_CENTER, egui::Vec2::ZERO).show(ui, |ui| {
        ui.set_max_width(super::WIDTH);
        let text = RichText::new(format!("Not in force: {refusal}")).color(WARNING);
        super::card().show(ui, |ui| ui.label(text));
    });
}
