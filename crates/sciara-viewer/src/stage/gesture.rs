//! The mouse, fingers and keys, as what they mean for a camera.

use eframe::egui::{Key, PointerButton, Response, Vec2};
use glam::{DVec2, DVec3};

/// One frame's input. A drag is right and down, in heights of the picture.
#[derive(Default)]
pub struct Gesture {
    pub orbit: DVec2,
    pub look: DVec2,
    pub pan: DVec2,
    pub sun: DVec2,
    /// The logarithm of how much nearer to come.
    pub zoom: f64,
    /// Right, up and forward, each from −1 to 1.
    pub keys: DVec3,
    pub is_hurried: bool,
}

impl Gesture {
    /// What was done on the `picture`.
    pub fn on(picture: &Response) -> Self {
        let share = |drag: Vec2| {
            DVec2::new(drag.x.into(), drag.y.into()) / f64::from(picture.rect.height().max(1.0))
        };
        // A slow frame may hold both a press and the move that led up to it.
        let drag = match picture.drag_started() {
            true => picture.total_drag_delta().unwrap_or_default(),
            false => picture.drag_delta(),
        };
        let [left, right, middle] =
            [PointerButton::Primary, PointerButton::Secondary, PointerButton::Middle]
                .map(|button| share(if picture.dragged_by(button) { drag } else { Vec2::ZERO }));
        let is_on_it = picture.hovered() || picture.dragged();
        let is_typing = picture.ctx.text_edit_focused();
        picture.ctx.input(|input| {
            let held =
                |keys: &[Key]| f64::from(!is_typing && keys.iter().any(|&key| input.key_down(key)));
            let keys = DVec3::new(
                held(&[Key::D, Key::ArrowRight]) - held(&[Key::A, Key::ArrowLeft]),
                held(&[Key::E]) - held(&[Key::Q]),
                held(&[Key::W, Key::ArrowUp]) - held(&[Key::S, Key::ArrowDown]),
            );
            let zoom = f64::from(input.zoom_delta().ln() + 0.003 * input.smooth_scroll_delta.y);
            let mut gesture = Self {
                look: right,
                pan: middle,
                zoom: if is_on_it { zoom } else { 0.0 },
                keys,
                is_hurried: input.modifiers.shift,
                ..Self::default()
            };
            match input.multi_touch().filter(|_| is_on_it) {
                Some(fingers) if fingers.num_touches > 2 => {
                    gesture.look = share(fingers.translation_delta)
                }
                Some(fingers) => gesture.pan = share(fingers.translation_delta),
                None if input.modifiers.command => gesture.sun = left,
                None if input.modifiers.shift => gesture.pan += left,
                None => gesture.orbit = left,
            }
            gesture
        })
    }
}
