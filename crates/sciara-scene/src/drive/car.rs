//! How a car moves.

use glam::{DMat4, DVec2, DVec4};

use super::{crossing_near, raised};

/// In metres a second, squared.
pub const BRAKING: f64 = 11.0;
pub const ACCELERATION: f64 = 7.0;
const GRIP: f64 = 16.0;
/// Backwards and forwards.
const TOP_SPEEDS: [f64; 2] = [-6.0, 45.0];
const TIGHTEST_RADIUS: f64 = 4.5;
/// From a street's centre line to the middle of a lane, and to as near the parked cars as a car gets.
const LANE: f64 = 1.6;
const VERGE: f64 = 2.4;
/// At a crossing there is more room: the distances from both streets may add up to this.
const CORNER: f64 = 9.0;

/// What a driver does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// From −1, full left, to 1.
    pub steering: f64,
    /// From −1, which brakes and then reverses, to 1.
    pub throttle: f64,
}

#[derive(Clone, Copy)]
pub struct Car {
    pub position: DVec2,
    /// A unit vector. Its `perp` is to the right.
    pub heading: DVec2,
    pub speed: f64,
}

/// From a street's centre line to the lane that goes in a direction.
pub fn lane(direction: DVec2) -> DVec2 {
    direction.perp() * LANE
}

impl Car {
    pub fn drive(&mut self, Controls { steering, throttle }: Controls, seconds: f64) {
        let force = if throttle < 0.0 { BRAKING } else { ACCELERATION };
        self.speed += throttle.clamp(-1.0, 1.0) * force * seconds;
        self.speed = self.speed.clamp(TOP_SPEEDS[0], TOP_SPEEDS[1]);
        let turn = steering.clamp(-1.0, 1.0) * self.speed * seconds / self.turning_radius();
        self.heading = DVec2::from_angle(turn).rotate(self.heading).normalize();
        let free = self.position + self.heading * self.speed * seconds;
        self.position = on_the_road(free);
        // Scraping along the kerb slows it.
        self.speed *= (-0.4 * free.distance(self.position)).exp();
    }

    /// With full steering.
    pub fn turning_radius(&self) -> f64 {
        TIGHTEST_RADIUS.max(self.speed * self.speed / GRIP)
    }

    /// For a model that faces +X.
    pub fn world_from_model(&self) -> DMat4 {
        let [forward, right] =
            [self.heading, self.heading.perp()].map(|it| raised(it, 0.0).extend(0.0));
        DMat4::from_cols(forward, DVec4::Y, right, raised(self.position, 0.0).extend(1.0))
    }
}

/// The nearest place that a car can be.
fn on_the_road(place: DVec2) -> DVec2 {
    let offset = place - crossing_near(place);
    let beyond = (offset.abs() - VERGE).max(DVec2::ZERO);
    let past_corner = DVec2::splat((offset.abs().element_sum() - CORNER).max(0.0) / 2.0);
    let ways_back = [beyond * DVec2::X, beyond * DVec2::Y, past_corner].into_iter();
    let shortest = ways_back.min_by(|a, b| a.length().total_cmp(&b.length()));
    place - shortest.unwrap_or_default() * offset.signum()
}
