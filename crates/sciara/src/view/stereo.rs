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
    pub fn advance(&mut self, is_paired: bool) -> bool {
        self.0 = if is_paired { MEMORY_FRAMES } else { self.0 }.saturating_sub(1);
        self.0 > 0
    }
}

/// Marks the other eye of the view that has just moved to `frustum`. Returns whether it has one.
pub fn find_pair<'a>(
    views: impl Iterator<Item = &'a mut View>,
    frustum: &Frustum,
    scene_size: f64,
) -> bool {
    let mut is_paired = false;
    for view in
        views.filter(|view| view.frustum.is_some_and(|it| are_eyes(frustum, &it, scene_size)))
    {
        (view.stereo, is_paired) = (Stereo(MEMORY_FRAMES), true);
    }
    is_paired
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
