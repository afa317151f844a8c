//! Finds the views that are a pair of eyes, whose shadows must agree.

use super::View;
use crate::camera::Frustum;

/// How many of its frames a view stays an eye for. The first eye of a frame is compared with where
/// the other last was, so the pair shows only when the second is rendered.
const MEMORY_FRAMES: u8 = 4;

#[derive(Default)]
pub struct Stereo(u8);

impl Stereo {
    /// Starts one of the view's frames, and returns whether it is an eye.
    pub fn advance(&mut self) -> bool {
        self.0 = self.0.saturating_sub(1);
        self.0 > 0
    }
}

/// Marks the view that has just moved to `frustum`, and its other eye, if it has one.
pub fn find_pair<'a>(
    views: impl Iterator<Item = &'a mut View>,
    frustum: &Frustum,
    scene_size: f64,
) {
    let (mut own, mut is_paired) = (Vec::new(), false);
    for view in views {
        match &view.frustum {
            Some(other) if other.eye == frustum.eye => own.push(view),
            Some(other) if are_eyes(frustum, other, scene_size) => {
                (view.stereo, is_paired) = (Stereo(MEMORY_FRAMES), true);
            }
            _ => (),
        }
    }
    own.into_iter().filter(|_| is_paired).for_each(|view| view.stereo = Stereo(MEMORY_FRAMES));
}

/// Eyes are close, lie on a line along their pictures' rows, and look the same way. Some headsets
/// turn each outwards.
fn are_eyes(one: &Frustum, other: &Frustum, scene_size: f64) -> bool {
    let apart = other.eye - one.eye;
    let across = (one.pixel_steps[0].normalize() + other.pixel_steps[0].normalize()).normalize();
    one.forward.dot(other.forward) > 0.85
        && apart.length() < 0.05 * scene_size
        && apart.cross(across).length() < 0.02 * apart.length()
}
