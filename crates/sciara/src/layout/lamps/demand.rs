//! Which parts of a lamp's faces a view sees, and how many texels would match its pixels.

use glam::{DVec2, DVec3, DVec4};

use super::lamp::{Lamp, face_axes};
use crate::camera::Frustum;

/// What the views want of a face.
#[derive(Clone, Copy, Default)]
pub struct Demand {
    pub texels: f64,
    /// For what the face lights around the eye.
    pub close_texels: f64,
    /// A bit for each of its four columns, then four rows, that they see.
    pub parts: u8,
}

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

    /// Adds what this view wants to each face's demand.
    /// `reach` is the lamp's range, or the scene's if that is less.
    pub fn ask(&self, lamp: &Lamp, reach: f64, demands: &mut [Demand; 6]) {
        let from_eye = lamp.position - self.frustum.eye;
        let inside = self.planes.map(|plane| plane.dot(from_eye.extend(1.0)));
        if inside.iter().any(|&distance| distance < -lamp.range) {
            return;
        }
        let ((count, slope), axes) = (lamp.faces(), lamp.axes());
        for (face, demand) in demands.iter_mut().enumerate().take(count) {
            let axes = face_axes(&axes, face);
            let turned = self.planes.map(|plane| axes.transpose() * plane.truncate());
            // Whether the pyramid over a square of the face gets inside each plane.
            let is_seen = |middle: DVec2, half: f64| {
                turned.iter().zip(inside).all(|(turned, at)| {
                    let rate = turned.dot(middle.extend(1.0))
                        + half * turned.truncate().abs().element_sum();
                    at + rate.max(0.0) * lamp.range.min(1e30) >= 0.0
                })
            };
            if !is_seen(DVec2::ZERO, slope) {
                continue;
            }
            let part = |index: u8| {
                let (column, row) = (index % 4, index / 4);
                let middle = (DVec2::new(column.into(), row.into()) - 1.5) * slope / 2.0;
                u8::from(is_seen(middle, slope / 4.0)) * (1 << column | 16 << row)
            };
            let is_in_view = inside.iter().all(|&distance| distance >= 0.0);
            let parts =
                if is_in_view { u8::MAX } else { (0..16).fold(0, |all, at| all | part(at)) };
            // Most of a lamp's light falls within half its reach.
            let typical = reach / 2.0;
            let receiver: DVec3 = from_eye + axes.z_axis * typical;
            let pixel = self.frustum.pixel_at(receiver.length().max(typical));
            // What it lights around the eye is seen from closer by.
            let (eye, depth) = (axes.transpose() * -from_eye, from_eye.length().min(reach));
            let aside =
                eye.truncate().clamp(DVec2::splat(-slope * depth), DVec2::splat(slope * depth));
            let close_pixel =
                self.frustum.pixel_at(eye.distance(aside.extend(depth)).max(depth / 4.0));
            if parts != 0 {
                demand.texels = demand.texels.max(2.0 * slope * typical / pixel);
                demand.close_texels = demand.close_texels.max(2.0 * slope * depth / close_pixel);
                demand.parts |= parts;
            }
        }
    }
}
