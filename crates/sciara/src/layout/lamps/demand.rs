//! Which of a lamp's faces a view sees, and how many texels would match its pixels.

use glam::{DVec3, DVec4};

use super::lamp::{Lamp, face_axes};
use crate::camera::Frustum;

/// One view, as lamps are tested against it.
pub struct Watcher<'a> {
    frustum: &'a Frustum,
    /// From the eye, with unit normals that point in.
    planes: [DVec4; 5],
}

impl<'a> Watcher<'a> {
    pub fn new(frustum: &'a Frustum) -> Self {
        let row = |row| frustum.clip_from_eye.row(row);
        let far = (-frustum.forward).extend(frustum.far.min(f64::MAX));
        let planes = [row(3) + row(0), row(3) - row(0), row(3) + row(1), row(3) - row(1), far];
        Self { frustum, planes: planes.map(|plane| plane / plane.truncate().length()) }
    }

    /// Raises `texels` to the width that each face should have. Those out of view stay as they are.
    /// `reach` is the lamp's range, or the scene's if that is less.
    pub fn ask(&self, lamp: &Lamp, reach: f64, texels: &mut [f64; 6]) {
        let from_eye = lamp.position - self.frustum.eye;
        let inside = self.planes.map(|plane| plane.dot(from_eye.extend(1.0)));
        if inside.iter().any(|&distance| distance < -lamp.range) {
            return;
        }
        let ((count, slope), axes) = (lamp.faces(), lamp.axes());
        for (face, texels) in texels.iter_mut().enumerate().take(count) {
            let axes = face_axes(&axes, face);
            // How fast the face's pyramid can move into a plane, for each unit of its depth.
            let rate = |plane: DVec4| {
                let turned = axes.transpose() * plane.truncate();
                (turned.z + slope * (turned.x.abs() + turned.y.abs())).max(0.0)
            };
            let depth = lamp.range.min(1e30);
            if self.planes.iter().zip(inside).all(|(&plane, at)| at + rate(plane) * depth >= 0.0) {
                // Most of a lamp's light falls within half its reach.
                let typical = reach / 2.0;
                let receiver: DVec3 = from_eye + axes.z_axis * typical;
                let pixel = self.frustum.pixel_at(receiver.length().max(typical));
                *texels = texels.max(2.0 * slope * typical / pixel);
            }
        }
    }
}
