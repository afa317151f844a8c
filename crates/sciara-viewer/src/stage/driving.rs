//! The drive, and who is at the wheel.

use glam::DVec2;
use sciara_render::{Lighting, Shot};
use sciara_scene::drive::{Controls, Day, Drive};

use super::Gesture;

/// How long the wheel takes to turn most of the way, since a key is all or nothing.
const WHEEL_SECONDS: f64 = 0.12;

pub struct Driving {
    pub drive: Drive,
    pub is_on_autopilot: bool,
    steering: f64,
    lighting: Lighting,
}

impl Driving {
    pub fn new(day: Day, seconds: f64, lighting: Lighting) -> Self {
        let mut drive = Drive::new(Drive::REACH);
        drive.day = day;
        drive.advance(seconds, None);
        Self { drive, is_on_autopilot: true, steering: 0.0, lighting }
    }

    pub fn advance(&mut self, seconds: f64, gesture: &Gesture, is_low_power: bool) {
        let keys = DVec2::new(gesture.keys.x, gesture.keys.z);
        self.is_on_autopilot &= keys == DVec2::ZERO;
        self.steering += (keys.x - self.steering) * (1.0 - (-seconds / WHEEL_SECONDS).exp());
        let controls = Controls { steering: self.steering, throttle: keys.y };
        self.drive.set_reach(Drive::REACH * if is_low_power { 0.6 } else { 1.0 });
        self.drive.chase.orbit((gesture.orbit + gesture.look) * 3.0, gesture.zoom.exp());
        self.drive.advance(seconds, (!self.is_on_autopilot).then_some(controls));
    }

    pub fn shot(&self, size: [u32; 2]) -> Shot {
        Shot::of_drive(&self.drive, &self.lighting, size)
    }
}
