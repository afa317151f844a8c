//! Which scene is shown, and what plays in it.

use eframe::egui::{self, Ui};
use sciara_scene::builtin;
use sciara_scene::drive::Day;

use super::chip;
use crate::app::App;
use crate::errands::File;
use crate::stage::{Driving, Model, SunControl, World};

pub fn show(app: &mut App, ui: &mut Ui) {
    ui.horizontal(|ui| {
        let scenes = egui::ComboBox::from_id_salt("scene").width(110.0).truncate();
        ui.scope(|ui| {
            ui.set_max_width(110.0);
            scenes.selected_text(&app.stage.name).show_ui(ui, |ui| {
                for name in builtin::NAMES {
                    if ui.selectable_label(name == app.stage.name, name).clicked() {
                        app.errands.open(async move { Ok(Some(File::named(name))) });
                    }
                }
            });
        });
        if ui
            .button("Open…")
            .on_hover_text("A glTF scene or TOML settings. You can drop one too (O)")
            .clicked()
        {
            app.errands.ask_to_open();
        }
        if ui
            .button("Screenshot")
            .on_hover_text("Of the whole window. H hides the panels (F2)")
            .clicked()
        {
            app.errands.save_screenshot();
        }
    });
    let is_paused = &mut app.stage.is_paused;
    match &mut app.stage.world {
        World::Model(model) => model_controls(model, is_paused, ui),
        World::Drive(driving) => drive_controls(driving, is_paused, &mut app.stage.sun, ui),
    }
}

fn model_controls(model: &mut Model, is_paused: &mut bool, ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.checkbox(is_paused, "Pause");
        if ui.button("Reset the camera").clicked() {
            model.reset_camera();
        }
    });
    let script = &mut model.scene.script;
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        for (index, (name, is_playing)) in script.animations().enumerate() {
            let name = name
                .map_or_else(|| format!("Animation {index}"), |it| it.chars().take(32).collect());
            chosen = chosen.or(chip(ui, is_playing, &name).clicked().then_some(index));
        }
    });
    chosen.into_iter().for_each(|index| script.play(index));
}

fn drive_controls(driving: &mut Driving, is_paused: &mut bool, sun: &mut SunControl, ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.checkbox(is_paused, "Pause");
        ui.checkbox(&mut driving.is_on_autopilot, "Autopilot")
            .on_hover_text("An arrow key takes over, and R hands back");
    });
    let day = &mut driving.drive.day;
    ui.horizontal_wrapped(|ui| {
        for mood in Day::moods() {
            if chip(ui, day.mood() == mood, mood).clicked() {
                *day = Day::at(mood).unwrap_or_default();
                sun.let_go();
            }
        }
    });
}
