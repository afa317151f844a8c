//! The sun, where the user has taken hold of it.

use glam::DVec2;
use sciara_render::Shot;
use sciara_scene::Sun;

const DEGREES_PER_SECOND: f64 = 4.0;
/// For a drag of the picture's height.
const DRAG_DEGREES: DVec2 = DVec2::new(180.0, -90.0);

/// What is `None` is as the scene has it.
#[derive(Clone, Copy, Default)]
pub struct SunControl {
    /// Azimuth and elevation.
    pub degrees: Option<DVec2>,
    pub diameter_degrees: Option<f64>,
    pub is_turning: bool,
    /// The first sun of the last shot.
    pub shown: Sun,
}

impl SunControl {
    pub fn shown_degrees(&self) -> DVec2 {
        let towards = self.shown.towards;
        let radians = DVec2::new(towards.x.atan2(towards.z), towards.y.clamp(-1.0, 1.0).asin());
        self.degrees.unwrap_or(radians.map(f64::to_degrees))
    }

    /// Hands it back to the scene.
    pub fn let_go(&mut self) {
        *self = Self { shown: self.shown, ..Self::default() };
    }

    pub fn advance(&mut self, seconds: f64, drag: DVec2) {
        let turn = DVec2::X * DEGREES_PER_SECOND * seconds * f64::from(self.is_turning);
        if turn != DVec2::ZERO || drag != DVec2::ZERO {
            let degrees = self.shown_degrees() + turn + drag * DRAG_DEGREES;
            self.degrees = Some(DVec2::new(degrees.x % 360.0, degrees.y.clamp(1.0, 90.0)));
        }
    }

    /// A shot with no sun gets one, once it has been placed.
    pub fn apply(&mut self, shot: &mut Shot) {
        if self.degrees.is_some() && shot.suns.is_empty() {
            shot.suns.push(Sun::default());
        }
        let Some(sun) = shot.suns.first_mut() else { return };
        if let Some(degrees) = self.degrees {
            sun.towards = Sun::at_degrees(degrees.y, degrees.x).towards;
        }
        sun.diameter_radians = self.diameter_degrees.map_or(sun.diameter_radians, f64::to_radians);
        self.shown = *sun;
    }
}
