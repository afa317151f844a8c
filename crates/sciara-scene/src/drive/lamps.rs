//! Headlights, and the street lamps that are near enough to light anything.

use glam::{DVec3, Vec3};

use super::car::Car;
use super::raised;
use crate::{Cone, Lamp};

/// Street lamps shine within this distance of a point that is `LEAD` ahead of the car.
const RADIUS: f64 = 62.0;
const LEAD: f64 = 38.0;
/// They fade over the last of that distance.
const FADE: f64 = 14.0;

/// The positions of their bulbs.
#[derive(Default)]
pub struct StreetLamps(Vec<DVec3>);

impl StreetLamps {
    /// Lamps keep their places in the list where they can, and so keep their cached shadows.
    pub fn follow(&mut self, car: &Car, bulbs: impl Iterator<Item = DVec3>) {
        let shines = |bulb: &DVec3| brightness(*bulb, car) > 0.0;
        while let Some(dark) = self.0.iter().position(|bulb| !shines(bulb)) {
            self.0.swap_remove(dark);
        }
        let new: Vec<_> = bulbs.filter(|bulb| shines(bulb) && !self.0.contains(bulb)).collect();
        self.0.extend(new);
    }

    pub fn lamps(&self, car: &Car) -> impl Iterator<Item = Lamp> {
        self.0.iter().map(|&position| Lamp {
            position,
            cone: Some(Cone { direction: DVec3::NEG_Y, inner_radians: 0.7, outer_radians: 1.3 }),
            range: 17.0,
            radius: 0.06,
            rectangle: None,
            color: Vec3::new(150.0, 98.0, 46.0) * brightness(position, car),
        })
    }
}

fn brightness(bulb: DVec3, car: &Car) -> f32 {
    let focus = raised(car.position + car.heading * LEAD, bulb.y);
    ((RADIUS - bulb.distance(focus)) / FADE).min(1.0) as f32
}

pub fn headlights(car: &Car) -> [Lamp; 2] {
    let world_from_car = car.world_from_model();
    [-1.0, 1.0].map(|side| {
        let direction = world_from_car.transform_vector3(DVec3::new(1.0, -0.03, 0.07 * side));
        Lamp {
            position: world_from_car.transform_point3(DVec3::new(2.2, 0.66, 0.6 * side)),
            cone: Some(Cone {
                direction: direction.normalize(),
                inner_radians: 0.1,
                outer_radians: 0.5,
            }),
            range: 70.0,
            radius: 0.04,
            rectangle: None,
            color: Vec3::new(820.0, 860.0, 900.0),
        }
    })
}
