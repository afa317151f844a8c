//! The camera that follows the car.

use glam::DVec2;

use super::car::Car;
use super::raised;
use crate::{Bounds, Camera, Lens};

/// How long it takes to swing most of the way round after the car.
const LAG_SECONDS: f64 = 0.35;

/// A place on a sphere around the car.
#[derive(Clone, Copy, Debug)]
pub struct Chase {
    /// From straight behind.
    around_radians: f64,
    above_radians: f64,
    distance: f64,
    heading: DVec2,
}

impl Chase {
    pub(super) fn behind(car: &Car) -> Self {
        Self { around_radians: 0.12, above_radians: 0.14, distance: 9.5, heading: car.heading }
    }

    /// Moves it round and up by these `radians`, and nearer by the factor `zoom`.
    pub fn orbit(&mut self, radians: DVec2, zoom: f64) {
        self.around_radians += radians.x;
        self.above_radians = (self.above_radians + radians.y).clamp(-0.05, 1.5);
        self.distance = (self.distance / zoom).clamp(4.0, 120.0);
    }

    pub(super) fn follow(&mut self, car: &Car, seconds: f64) {
        let turn = self.heading.angle_to(car.heading) * (1.0 - (-seconds / LAG_SECONDS).exp());
        self.heading = DVec2::from_angle(turn).rotate(self.heading).normalize();
    }

    pub(super) fn camera(&self, car: &Car) -> Camera {
        let (up, back) = self.above_radians.sin_cos();
        let facing = DVec2::from_angle(self.around_radians).rotate(self.heading);
        let target = raised(car.position, 2.3);
        let eye = target + raised(-facing * back, up) * self.distance;
        let lens = Lens::Perspective { fov_radians: 55f64.to_radians() };
        let around = Bounds { min: target - self.distance, max: target + self.distance };
        Camera { near: 0.2, ..Camera::looking_at(eye, target, lens, around) }
    }
}
