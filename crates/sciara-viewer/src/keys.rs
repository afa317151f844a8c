//! What a press of a key does.

use eframe::egui::{self, Event, Key};
use sciara::Settings;

use crate::View;
use crate::app::App;
use crate::choices::TRUTH;
use crate::settings::preset_of;
use crate::stage::World;

pub fn press(app: &mut App, context: &egui::Context) {
    if context.text_edit_focused() {
        return;
    }
    for event in context.input(|input| input.events.clone()) {
        match event {
            Event::Key { key, pressed: true, repeat: false, modifiers, .. }
                if !modifiers.command =>
            {
                act(app, key)
            }
            _ => {}
        }
    }
}

fn act(app: &mut App, key: Key) {
    let choices = &mut app.choices;
    match (key, &mut app.stage.world) {
        (Key::Space, _) => app.stage.is_paused ^= true,
        (Key::H, _) => choices.is_bare ^= true,
        (Key::K, _) => choices.is_low_power ^= true,
        (Key::C, _) => {
            choices.versus = Settings::preset(TRUTH).ok().filter(|_| choices.versus.is_none())
        }
        (Key::V, _) => {
            let mut later =
                View::ALL.iter().map(|view| view.0).skip_while(|&it| it != choices.view);
            choices.view = later.nth(1).unwrap_or_default();
        }
        (Key::N, _) => step_preset(app, 1),
        (Key::P, _) => step_preset(app, Settings::PRESETS.len() - 1),
        (Key::O, _) => app.errands.ask_to_open(),
        (Key::F2, _) => app.errands.save_screenshot(),
        (Key::B, World::Drive(driving)) => {
            driving.drive.day.skip();
            app.stage.sun.let_go();
        }
        (Key::R, World::Drive(driving)) => driving.is_on_autopilot = true,
        (Key::R, World::Model(model)) => model.reset_camera(),
        _ => {}
    }
}

fn step_preset(app: &mut App, steps: usize) {
    let (names, current) = (Settings::PRESETS, preset_of(&app.choices.settings));
    let next = names.iter().position(|&name| Some(name) == current).map_or(0, |at| at + steps);
    app.set_settings(Settings::preset(names[next % names.len()]).unwrap_or_default());
}
