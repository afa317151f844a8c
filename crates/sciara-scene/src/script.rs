//! What moves in a built-in scene.

use std::f64::consts::TAU;
use std::ops::Range;

use glam::{DMat4, DQuat, DVec3};

use crate::motion::circling;
use crate::{Light, Scene};

/// The movement of a built-in scene. The default has none.
#[derive(Clone, Debug, Default)]
pub struct Script {
    pub(crate) shuttles: Vec<Shuttle>,
    /// The lights that swing round in circles.
    pub(crate) swinging: Vec<usize>,
    /// About Y.
    pub(crate) sun_degrees_per_second: f64,
}

/// Instances that go out and back together, from where they are at time 0.
#[derive(Clone, Debug)]
pub(crate) struct Shuttle {
    pub instances: Range<usize>,
    pub trip: DVec3,
    pub period_seconds: f64,
}

impl Scene {
    /// The scene as its script has it at a time, given as it is at time 0.
    #[must_use]
    pub fn played_to(mut self, seconds: f64) -> Self {
        for Shuttle { instances, trip, period_seconds } in &self.script.shuttles {
            let share = (1.0 - (TAU * seconds / period_seconds).cos()) / 2.0;
            for instance in &mut self.instances[instances.clone()] {
                instance.world_from_mesh =
                    DMat4::from_translation(*trip * share) * instance.world_from_mesh;
            }
        }
        let turn =
            DQuat::from_rotation_y((self.script.sun_degrees_per_second * seconds).to_radians());
        for light in &mut self.lights {
            if let Light::Sun(sun) = light {
                sun.towards = turn * sun.towards;
            }
        }
        for &light in &self.script.swinging {
            if let Light::Lamp(lamp) = &mut self.lights[light] {
                lamp.position += circling(seconds) * 0.6;
            }
        }
        self
    }
}
