//! Handles that move and size the fixed box.

use eframe::egui::{Color32, CursorIcon, Rect, Sense, Ui, Vec2, vec2};
use glam::DVec3;
use sciara::{DebugView, FixedBox, Layout};
use sciara_scene::Camera;

use crate::View;
use crate::app::App;
use crate::panel::ACCENT;

/// They show with the volume. One drags its centre across the view, and the other sets its width.
pub fn volume_handles(app: &mut App, ui: &Ui, rect: Rect, camera: &Camera) {
    let mut settings = app.choices.settings.clone();
    let Layout::Fixed(FixedBox { volume: Some(volume), .. }) = &mut settings.layout else { return };
    let seen = camera.world_from_view.transpose() * (DVec3::from(volume.centre) - camera.eye);
    if app.choices.view != View::Debug(DebugView::Volume) || -seen.z <= camera.near {
        return;
    }
    let units_per_point = camera.height_at(-seen.z) / f64::from(rect.height());
    let handle = |name: &str, right: f64, fill| {
        let at =
            rect.center() + vec2((seen.x + right) as f32, -seen.y as f32) / units_per_point as f32;
        let grip = ui.interact(
            Rect::from_center_size(at, Vec2::splat(28.0)),
            ui.scope_id().with(name),
            Sense::drag(),
        );
        ui.painter().circle(at, 8.0, fill, (2.0, Color32::BLACK));
        let grip = grip.on_hover_cursor(CursorIcon::Move).on_hover_text(name);
        let drag = grip.interact_pointer_pos().map_or(Vec2::ZERO, |pointer| (pointer - at).round());
        DVec3::new(drag.x.into(), (-drag.y).into(), 0.0) * units_per_point
    };
    let moved = handle("The box's centre", 0.0, ACCENT);
    let widened = handle("The box's width", volume.width / 2.0, Color32::WHITE).x;
    if moved != DVec3::ZERO || widened != 0.0 {
        volume.centre = (DVec3::from(volume.centre) + camera.world_from_view * moved).into();
        volume.width = (volume.width + 2.0 * widened).max(units_per_point);
        app.set_settings(settings);
    }
}
