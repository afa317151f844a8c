//! A widget for every setting.

use eframe::egui::{self, DragValue, RichText, Ui};
use sciara::Settings;
use serde_json::{Value, json};

use super::schema::{FIELDS, Kind, Part, chosen};

/// Settings as they are being edited. On the way to their next value they may not be valid.
pub struct Form(Value);

impl Form {
    pub fn new(settings: &Settings) -> Self {
        Self(json!(settings))
    }

    /// Returns the settings if they have been edited. A new layout gets its usual filter and refinement.
    pub fn show(&mut self, ui: &mut Ui) -> Option<serde_json::Result<Settings>> {
        let before = self.0.clone();
        table(ui, &FIELDS, &mut self.0);
        if self.0 == before {
            return None;
        }
        let mut edited = self.0.clone();
        let kind_of =
            |all: &Value| all["layout"].as_object().and_then(|it| it.keys().next().cloned());
        if kind_of(&edited) != kind_of(&before) {
            edited.as_object_mut()?.retain(|name, _| name != "filter" && name != "refine");
        }
        // Reading them back fills in the fields of a new choice.
        let settings = serde_json::from_value(edited);
        self.0 = settings.as_ref().map_or(before, |settings| json!(settings));
        Some(settings)
    }
}

pub fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A field's label, and the unit that its name ends with.
fn label_and_unit(name: &str) -> (String, &'static str) {
    let units = [("_ms", " ms"), ("_mib", " MiB")];
    let split = units.iter().find_map(|&(end, unit)| Some((name.strip_suffix(end)?, unit)));
    let (stem, unit) = split.unwrap_or((name, ""));
    (capitalised(&stem.replace('_', " ")), unit)
}

fn prose(meaning: &str) -> String {
    meaning.replace('\n', " ").replace("[`", "").replace("`]", "").replace('`', "")
}

fn table(ui: &mut Ui, fields: &[Part], values: &mut Value) {
    for Part { name, meaning, kind } in fields {
        let ((label, unit), value) = (label_and_unit(name), &mut values[name]);
        ui.push_id(name, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.label(RichText::new(label).strong());
                editor(ui, kind, value, unit);
            });
            let meaning = match kind {
                // Its later sentences are about files.
                Kind::Choice(_, values) => {
                    let first = meaning.split_inclusive('.').next().unwrap_or_default();
                    format!("{first} {}", chosen(values, value).map_or("", |it| &it.0.meaning))
                }
                _ => meaning.clone(),
            };
            ui.label(RichText::new(prose(&meaning)).small().weak());
            inner_fields(ui, kind, value);
        });
    }
}

/// The widgets that go beside a label.
fn editor(ui: &mut Ui, kind: &Kind, value: &mut Value, unit: &str) {
    match kind {
        Kind::Nothing | Kind::Table(..) => {}
        Kind::Switch => {
            if let Value::Bool(is_on) = value {
                ui.checkbox(is_on, "");
            }
        }
        Kind::Integer | Kind::Number => number(ui, matches!(kind, Kind::Integer), value, unit),
        Kind::List { item, is_fixed } => {
            let Some(items) = value.as_array_mut() else { return };
            items.iter_mut().for_each(|value| editor(ui, item, value, unit));
            if !is_fixed && ui.small_button("+").clicked() {
                items.push(json!(1));
            }
            if !is_fixed && !items.is_empty() && ui.small_button("-").clicked() {
                items.pop();
            }
        }
        Kind::Optional { inner, example } => {
            let mut is_set = !value.is_null();
            if ui.checkbox(&mut is_set, "Set").changed() {
                *value = if is_set { example.clone() } else { Value::Null };
            }
            if is_set {
                editor(ui, inner, value, unit);
            }
        }
        Kind::Choice(_, values) => {
            let current = chosen(values, value).map_or("", |(part, _)| &part.name).to_owned();
            egui::ComboBox::from_id_salt("choice").selected_text(&current).show_ui(ui, |ui| {
                for Part { name, meaning, kind } in values {
                    let entry = ui.selectable_label(*name == current, name);
                    if entry.on_hover_text(prose(meaning)).clicked() && *name != current {
                        let is_plain = matches!(kind, Kind::Nothing);
                        *value = if is_plain { json!(name) } else { json!({ name: {} }) };
                    }
                }
            });
        }
    }
}

fn number(ui: &mut Ui, is_whole: bool, value: &mut Value, unit: &str) {
    let mut number = value.as_f64().unwrap_or_default();
    // Settings span many powers of ten, so a drag is in proportion.
    let speed = 0.005 * if number == 0.0 { 1.0 } else { number.abs() };
    let drag = DragValue::new(&mut number).suffix(unit).update_while_editing(false);
    let drag = match is_whole {
        true => drag.speed(speed.max(0.05)).range(0..=u32::MAX).fixed_decimals(0),
        false => drag.speed(speed).custom_formatter(|number, _| (number as f32).to_string()),
    };
    if ui.add(drag).changed() && number.is_finite() {
        *value = if is_whole { json!(number.round() as u32) } else { json!(number) };
    }
}

/// The fields that go under a label.
fn inner_fields(ui: &mut Ui, kind: &Kind, value: &mut Value) {
    match kind {
        Kind::Table(_, fields) if fields.iter().all(|it| value.get(&it.name).is_some()) => {
            ui.indent("fields", |ui| table(ui, fields, value));
        }
        Kind::Optional { inner, .. } => inner_fields(ui, inner, value),
        Kind::Choice(_, values) => {
            for part in values {
                if let Some(fields) = value.get_mut(&part.name) {
                    inner_fields(ui, &part.kind, fields);
                }
            }
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The keys of every table in a value, but for those that name a choice.
    fn field_names(value: &Value, is_choice: bool, names: &mut Vec<String>) {
        for (name, inner) in value.as_object().into_iter().flatten() {
            names.extend((!is_choice).then(|| name.clone()));
            let has_one_table = inner.as_object().is_some_and(|it| it.len() == 1);
            field_names(inner, !is_choice && has_one_table, names);
        }
    }

    #[test]
    fn every_field_of_every_preset_has_a_label_and_is_left_as_it_is() {
        for preset in Settings::PRESETS {
            let mut form = Form::new(&Settings::preset(preset).unwrap());
            let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(400.0, 1e4));
            let input = egui::RawInput { screen_rect: Some(screen), ..Default::default() };
            let mut output =
                egui::Context::default().run_ui(input, |ui| assert!(form.show(ui).is_none()));
            output.textures_delta.clear();
            let has_text = |text: &str| {
                let is_it =
                    |shape: &_| matches!(shape, egui::Shape::Text(it) if it.galley.text() == text);
                output.shapes.iter().any(|it| is_it(&it.shape))
            };
            let mut names = Vec::new();
            field_names(&form.0, false, &mut names);
            assert!(names.len() > 5);
            for name in names {
                assert!(has_text(&label_and_unit(&name).0), "{preset}: {name}");
            }
        }
    }
}
