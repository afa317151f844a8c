//! Drives the car along the lanes, by pure pursuit (Coulter 1992).

use fastrand::Rng;
use glam::DVec2;

use super::car::{BRAKING, Car, Controls, lane};
use super::{PITCH, along_street, crossing_near};

/// In metres a second.
pub const CRUISE: f64 = 22.0;
const CORNERING: f64 = 8.0;
/// The way that it makes in the long run.
const ONWARDS: DVec2 = DVec2::NEG_Y;

pub struct Autopilot {
    /// The next one, and the directions into and out of it.
    crossing: DVec2,
    entry: DVec2,
    exit: DVec2,
}

impl Autopilot {
    /// Takes over on the street that the car is in, and goes straight over the next crossing.
    pub fn new(car: &Car) -> Self {
        let crossing = crossing_near(car.position);
        let street = along_street(car.position - crossing);
        let entry = street * car.heading.dot(street).signum();
        Self { crossing, entry, exit: entry }
    }

    pub fn controls(&mut self, car: &Car, safe_speed: f64, random: &mut Rng) -> Controls {
        if (car.position - self.corner()).dot(self.entry + self.exit) > 0.0 {
            self.choose_next(random);
        }
        let to_corner = (self.corner() - car.position).dot(self.entry);
        let past_corner = (0.55 * car.speed).max(6.0) - to_corner;
        let direction = if past_corner > 0.0 { self.exit } else { self.entry };
        let to_target = self.corner() + direction * past_corner - car.position;
        let sideways = car.heading.perp().dot(to_target);
        let steering = match car.heading.dot(to_target) > 0.0 {
            true => 2.0 * sideways / to_target.length_squared() * car.turning_radius(),
            false => sideways.signum(),
        };
        let is_straight = self.entry == self.exit && car.heading.dot(self.entry) > 0.95;
        let room = if self.entry == self.exit { 0.0 } else { (to_corner - 9.0).max(0.0) };
        let bend_speed = (CORNERING * CORNERING + 1.3 * BRAKING * room).sqrt();
        let speed = CRUISE.min(safe_speed).min(if is_straight { CRUISE } else { bend_speed });
        Controls { steering, throttle: speed - car.speed }
    }

    /// Where the lanes in and out meet.
    fn corner(&self) -> DVec2 {
        let turn = if self.entry == self.exit { DVec2::ZERO } else { lane(self.exit) };
        self.crossing + lane(self.entry) + turn
    }

    fn choose_next(&mut self, random: &mut Rng) {
        let has_turned = self.entry != self.exit;
        self.entry = self.exit;
        self.crossing += self.entry * PITCH;
        let is_across = self.entry.dot(ONWARDS) == 0.0;
        if !has_turned && random.u32(..if is_across { 2 } else { 7 }) == 0 {
            let aside = self.entry.perp() * if random.bool() { 1.0 } else { -1.0 };
            self.exit = if is_across { ONWARDS } else { aside };
        }
    }
}
