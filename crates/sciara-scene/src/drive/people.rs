//! People on the pavements. One who is left behind starts again ahead.

use fastrand::Rng;
use glam::{DMat4, DVec3};

use super::car::Car;
use super::{PITCH, along_street, crossing_near, place_of, raised};
use crate::animation::walker::Walker;
use crate::builtin::city::PAVEMENT;
use crate::builtin::kit::pose;
use crate::builtin::person::person;
use crate::{Pose, Scene};

const COUNT: usize = 32;
const LOOKS: usize = 8;
/// How many blocks ahead they start again, and how far behind or aside they are given up.
const STARTS: u32 = 2;
const ENDS: f64 = 50.0;

pub struct People(Vec<Walker>);

impl People {
    pub fn new(scene: &mut Scene, car: &Car, random: &mut Rng) -> Self {
        let looks: Vec<_> = (0..LOOKS).map(|_| scene.add_mesh(person(random))).collect();
        let add = |index: usize| {
            scene.poses.push(Pose { instance: scene.instances.len(), ..Pose::default() });
            scene.place(looks[index % LOOKS], DMat4::IDENTITY);
            walker(scene.poses.len() - 1, car, random.u32(..=STARTS), random)
        };
        Self((0..COUNT).map(add).collect())
    }

    pub fn place(&mut self, scene: &mut Scene, car: &Car, seconds: f64, random: &mut Rng) {
        let ahead = along_street(car.heading);
        for it in &mut self.0 {
            let offset = place_of(&it.world_from_beat) - car.position;
            if offset.dot(ahead) < -ENDS || offset.dot(ahead.perp()).abs() > ENDS {
                // After a turn the new street is empty, and is filled along its length.
                let nearest = if offset.dot(ahead) < -ENDS { STARTS } else { 1 };
                *it = walker(it.pose, car, random.u32(nearest..=STARTS), random);
            }
            let pose = &mut scene.poses[it.pose];
            (scene.instances[pose.instance].world_from_mesh, pose.joints) = it.at(seconds);
        }
    }
}

/// One who walks up and down the car's street, this many blocks ahead.
fn walker(index: usize, car: &Car, blocks: u32, random: &mut Rng) -> Walker {
    let ahead = along_street(car.heading);
    let behind = crossing_near(car.position - ahead * PITCH / 2.0);
    let across = (8.3 + 1.2 * random.f64()) * if random.bool() { 1.0 } else { -1.0 };
    let middle = behind + ahead * (f64::from(blocks) + 0.5) * PITCH + ahead.perp() * across;
    let size = DMat4::from_scale(DVec3::splat(0.92 + 0.16 * random.f64()));
    Walker {
        pose: index,
        world_from_beat: pose(raised(middle, PAVEMENT).into(), 90.0 * ahead.x) * size,
        beat_meters: 44.0,
        meters_per_second: 1.1 + 0.5 * random.f64(),
        start_meters: 1000.0 * random.f64(),
    }
}
