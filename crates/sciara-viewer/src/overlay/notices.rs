//! One message at a time, over the picture.

use eframe::egui::{self, Align2, Color32, ProgressBar, RichText, Ui, vec2};

use crate::panel::{WARNING, card};

const SAID_SECONDS: f64 = 4.0;
/// A file may put any amount of text into a message.
const MOST_CHARS: usize = 700;

#[derive(Default)]
pub struct Notices(Option<(String, Kind)>);

enum Kind {
    /// The share that is done.
    Progress(f32),
    /// It goes by itself, a while after the time at which it is first shown.
    Said(Option<f64>),
    /// It stays until it is closed.
    Problem,
}

impl Notices {
    pub fn progress(&mut self, what: String, share: f32) {
        self.0 = Some((what, Kind::Progress(share)));
    }

    pub fn say(&mut self, text: String) {
        self.0 = Some((text, Kind::Said(None)));
    }

    /// For bad input.
    pub fn complain(&mut self, text: String) {
        self.problem(log::Level::Warn, text);
    }

    /// For a frame that could not be drawn.
    pub fn fail(&mut self, text: String) {
        self.problem(log::Level::Error, text);
    }

    fn problem(&mut self, level: log::Level, text: String) {
        if self.0.as_ref().is_none_or(|(shown, _)| *shown != text) {
            log::log!(level, "{text}");
        }
        self.0 = Some((text, Kind::Problem));
    }

    pub fn show(&mut self, ui: &Ui) {
        let is_hovering = ui.input(|input| !input.raw.hovered_files.is_empty());
        let mut invitation = ("Drop a glTF scene, or settings".into(), Kind::Said(None));
        let Some((text, kind)) = is_hovering.then_some(&mut invitation).or(self.0.as_mut()) else {
            return;
        };
        let text: String = text.chars().take(MOST_CHARS).collect();
        let area = egui::Area::new(ui.scope_id().with("notice")).order(egui::Order::Foreground);
        let contents = |ui: &mut Ui| {
            ui.set_width(420f32.min(ui.content_rect().width() - 48.0).max(1.0));
            let color = if matches!(kind, Kind::Problem) { WARNING } else { Color32::WHITE };
            ui.label(RichText::new(text).color(color));
            match kind {
                Kind::Progress(share) => {
                    ui.add(ProgressBar::new(*share).animate(true).desired_height(8.0));
                    false
                }
                Kind::Said(since) => {
                    ui.request_repaint_after_secs(0.5);
                    ui.time() > *since.get_or_insert(ui.time()) + SAID_SECONDS
                }
                Kind::Problem => {
                    ui.button("Close").clicked() || ui.input(|it| it.key_pressed(egui::Key::Escape))
                }
            }
        };
        let area = area.anchor(Align2::CENTER_BOTTOM, vec2(0.0, -56.0));
        if area.show(ui, |ui| card().show(ui, contents).inner).inner {
            self.0 = None;
            ui.request_repaint();
        }
    }
}
