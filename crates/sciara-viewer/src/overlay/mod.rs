//! The picture, and what lies directly on it.

mod notices;
mod volume;

use eframe::egui::{
    self, Align2, Color32, CursorIcon, Pos2, Rect, RichText, Sense, Ui, pos2, vec2,
};

pub use notices::Notices;
pub use volume::volume_handles;

use crate::app::App;
use crate::choices::TRUTH;
use crate::panel::{ACCENT, card};
use crate::stage::World;

/// Fills `rect` with the picture, or with two and the slider between them.
pub fn picture(app: &mut App, ui: &mut Ui, rect: Rect) {
    let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
    let (left, right) = app.screen.textures();
    ui.painter().image(left, rect, whole, Color32::WHITE);
    let Some(right) = right else { return };
    let middle = pos2((rect.left() + app.split * rect.width()).round(), rect.center().y);
    ui.painter_at(rect.with_min_x(middle.x)).image(right, rect, whole, Color32::WHITE);

    let grip = Rect::from_center_size(middle, vec2(28.0, rect.height()));
    let grip = ui.interact(grip, ui.scope_id().with("split"), Sense::drag());
    if let Some(pointer) = grip.interact_pointer_pos() {
        app.split = ((pointer.x - rect.left()) / rect.width()).clamp(0.01, 0.99);
    }
    grip.on_hover_cursor(CursorIcon::ResizeHorizontal);
    ui.painter().vline(middle.x, rect.y_range(), (2.0, Color32::WHITE));
    ui.painter().circle(middle, 11.0, ACCENT, (2.0, Color32::WHITE));

    let (left, right) = app.choices.names();
    let (right, measure) = match right.unwrap_or_default() {
        TRUTH => ("ray traced", "error"),
        name => (name, "apart"),
    };
    let figure = app.screen.difference().map(|mean| format!("   {:.2}% {measure}", 100.0 * mean));
    let top = pos2(middle.x, rect.top() + 12.0);
    tag(ui, "left", top - vec2(10.0, 0.0), Align2::RIGHT_TOP, left);
    tag(
        ui,
        "right",
        top + vec2(10.0, 0.0),
        Align2::LEFT_TOP,
        right.to_owned() + &figure.unwrap_or_default(),
    );
}

/// Text on a dark label.
fn tag(ui: &Ui, name: &str, at: Pos2, pivot: Align2, text: String) {
    let area = egui::Area::new(ui.scope_id().with(name)).order(egui::Order::Background);
    area.fixed_pos(at).pivot(pivot).interactable(false).show(ui, |ui| {
        let label = egui::Label::new(RichText::new(text).strong()).extend().selectable(false);
        card().inner_margin(vec2(10.0, 5.0)).show(ui, |ui| ui.add(label));
    });
}

/// The keys, and how the drive is going.
pub fn footer(app: &App, ui: &Ui) {
    let text = match &app.stage.world {
        World::Drive(driving) => format!(
            "{:.0} m/s   {:.1} km   {}      Arrows steer  ·  B light  ·  K power  ·  N preset  ·  C compare  ·  H hide",
            driving.drive.speed(),
            driving.drive.meters() / 1e3,
            driving.drive.day.mood(),
        ),
        World::Model(_) => "Drag orbits  ·  WASD flies  ·  Ctrl-drag moves the sun  ·  N preset  ·  C compare  ·  H hide".into(),
    };
    if ui.content_rect().width() > 1000.0 {
        tag(
            ui,
            "footer",
            ui.content_rect().right_bottom() - vec2(12.0, 12.0),
            Align2::RIGHT_BOTTOM,
            text,
        );
    }
}
