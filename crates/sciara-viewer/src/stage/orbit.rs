//! A camera that orbits a point in front of it, and flies.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DMat3, DVec2, DVec3};
use sciara_scene::{Bounds, Camera, Lens};

use super::Gesture;

/// Short of straight up or down, where a level camera has no heading.
const STEEPEST: f64 = FRAC_PI_2 - 1e-3;

pub struct Orbit {
    pub camera: Camera,
    /// To the point that it orbits.
    distance: f64,
    pub bounds: Bounds,
}

impl Orbit {
    /// The camera stays exactly as it is until it is moved.
    pub fn new(camera: Camera, bounds: Bounds) -> Self {
        let to_centre = (bounds.centre() - camera.eye).dot(camera.forward());
        Self { camera, distance: to_centre.max(0.1 * bounds.radius()), bounds }
    }

    pub fn advance(&mut self, seconds: f64, gesture: &Gesture) {
        let Gesture { orbit, look, pan, zoom, keys, is_hurried, .. } = *gesture;
        if [orbit, look, pan] == [DVec2::ZERO; 3] && zoom == 0.0 && keys == DVec3::ZERO {
            return;
        }
        let Camera { eye, world_from_view, mut lens, .. } = self.camera;
        let DMat3 { x_axis: right, y_axis: up, .. } = world_from_view;
        let speed = self.distance * if is_hurried { 2.4 } else { 0.6 };
        let flight = (right * keys.x + DVec3::Y * keys.y + self.camera.forward() * keys.z) * speed;
        let slide = (up * pan.y - right * pan.x) * self.camera.height_at(self.distance);
        let looking = turned(self.camera.forward(), right, look * 1.2);
        let mut target = eye + flight * seconds + slide + looking * self.distance;

        let [nearest, furthest] = [1e-2, 1e2].map(|share| share * self.bounds.radius());
        let wanted = (self.distance * (-zoom).exp()).min(furthest.max(self.distance));
        let forward = turned(looking, right, orbit * PI);
        match &mut lens {
            Lens::Orthographic { half_height } => {
                *half_height = (*half_height * (-zoom).exp()).clamp(nearest / 10.0, furthest);
            }
            // At its nearest it pushes the point along, so that a pinch can fly.
            Lens::Perspective { .. } => {
                self.distance = wanted.max(nearest.min(self.distance));
                target += forward * (self.distance - wanted);
            }
        }
        self.camera =
            Camera::looking_at(target - forward * self.distance, target, lens, self.bounds);
    }
}

/// A direction, turned to the `right` and then down by these `radians`.
fn turned(forward: DVec3, right: DVec3, radians: DVec2) -> DVec3 {
    if radians == DVec2::ZERO {
        return forward;
    }
    let level = forward.with_y(0.0);
    let heading = if level.length() > 1e-4 { level } else { DVec3::Y.cross(right) }.normalize();
    let pitch = (forward.y.clamp(-1.0, 1.0).asin() - radians.y).clamp(-STEEPEST, STEEPEST);
    DMat3::from_rotation_y(-radians.x) * heading * pitch.cos() + DVec3::Y * pitch.sin()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(eye: [f64; 3], gesture: Gesture) -> Camera {
        let bounds = Bounds { min: DVec3::NEG_ONE, max: DVec3::ONE };
        let camera = Camera::looking_at(eye.into(), DVec3::ZERO, Lens::default(), bounds);
        let mut orbit = Orbit::new(camera, bounds);
        orbit.advance(1.0, &gesture);
        orbit.camera
    }

    #[test]
    fn each_gesture_puts_the_eye_where_it_should() {
        let (half, still) = (DVec2::X / 2.0, Gesture::default);
        let height = 20.0 * 25f64.to_radians().tan();
        for (gesture, eye) in [
            (Gesture { orbit: half, ..still() }, [-10.0, 0.0, 0.0]),
            (Gesture { look: half, ..still() }, [0.0, 0.0, 10.0]),
            (Gesture { pan: half, ..still() }, [-height / 2.0, 0.0, 10.0]),
            (Gesture { zoom: 2f64.ln(), ..still() }, [0.0, 0.0, 5.0]),
            (Gesture { keys: DVec3::ONE, ..still() }, [6.0, 6.0, 4.0]),
        ] {
            let found = after([0.0, 0.0, 10.0], gesture).eye;
            assert!(found.distance(eye.into()) < 1e-9, "{found} is not {eye:?}");
        }
    }

    #[test]
    fn it_leaves_the_view_from_straight_above_and_never_goes_over_the_top() {
        let from_above =
            |y| after([0.0, 10.0, 0.0], Gesture { orbit: DVec2::Y * y, ..Gesture::default() });
        assert!(from_above(-0.5).eye.distance(DVec3::Z * 10.0) < 1e-9);
        assert!(from_above(0.5).eye.y > 9.99 && from_above(0.5).world_from_view.y_axis.z < -0.99);
    }
}
