//! The city, with people walking in it.

use fastrand::Rng;
use glam::{DMat4, DVec3};

use super::city::{PAVEMENT, PITCH, city};
use super::kit::{pick, pose};
use super::person::person;
use crate::animation::walker::Walker;
use crate::{Pose, Scene};

/// How many different people there are.
const LOOKS: usize = 12;

/// The city with `count` skinned people. Three in five are in the street that the camera sees.
pub fn crowd(count: u32) -> Scene {
    let mut scene = city(3);
    let random = &mut Rng::with_seed(11);
    let people: Vec<_> = (0..LOOKS).map(|_| scene.add_mesh(person(random))).collect();
    for index in 0..count {
        let (street, block) = match index % 5 {
            0..3 => (0, random.i32(-2..1)),
            _ => (*pick(random, &[-2, -1, 1, 2]), random.i32(-3..3)),
        };
        // Clear of the parked cars, and of all that stands along the kerb.
        let (across, y) = match random.u32(..3) {
            0 => (2.6 * random.f64(), 0.0),
            _ => (8.3 + 1.2 * random.f64(), PAVEMENT),
        };
        let x = f64::from(street) * f64::from(PITCH) + across * pick(random, &[-1.0, 1.0]);
        let z = (f64::from(block) + 0.5) * f64::from(PITCH) - 4.0;
        let size = DMat4::from_scale(DVec3::splat(0.92 + 0.16 * random.f64()));
        scene.script.walkers.push(Walker {
            pose: scene.poses.len(),
            world_from_beat: pose([x, y, z], 0.0) * size,
            beat_meters: 40.0,
            meters_per_second: 1.1 + 0.5 * random.f64(),
            start_meters: 1000.0 * random.f64(),
        });
        scene.poses.push(Pose { instance: scene.instances.len(), ..Pose::default() });
        scene.place(*pick(random, &people), DMat4::IDENTITY);
    }
    scene.played_to(0.0)
}
