//! The other cars. They go straight on and give way, and one that is left behind starts again ahead.

use std::ops::Range;

use fastrand::Rng;
use glam::{DMat4, DVec2};

use super::car::{ACCELERATION, BRAKING, Car, lane};
use super::props::Props;
use super::{PITCH, along_street, crossing_near};
use crate::Scene;

const COUNT: usize = 24;
/// In metres a second.
const CRUISE: f64 = 14.0;
/// How far from the driver they start again, and are given up.
const STARTS: f64 = 230.0;
const ENDS: f64 = 270.0;
/// From one car's middle to that of the next, when they have stopped.
const GAP: f64 = 7.0;

pub struct Traffic {
    cars: Vec<Car>,
    /// The driver's, and then each of theirs.
    instances: Vec<Range<usize>>,
}

impl Traffic {
    pub fn new(scene: &mut Scene, props: &Props, driver: &Car, random: &mut Rng) -> Self {
        let add = |index: usize| {
            let (first, cars) = (scene.instances.len(), &props.kit.cars);
            // Only the driver's has the first colour.
            let paint = if index == 0 { 0 } else { 1 + index % (cars.len() - 1) };
            cars[paint].place(scene, DMat4::IDENTITY);
            props.car_extras.place(scene, DMat4::IDENTITY);
            first..scene.instances.len()
        };
        let mut traffic = Self { instances: (0..=COUNT).map(add).collect(), cars: Vec::new() };
        while traffic.cars.len() < COUNT {
            let car = traffic.start(driver, STARTS * random.f64(), random);
            traffic.cars.extend(car);
        }
        traffic
    }

    /// A car about this far from the driver, unless the place that it picks is taken.
    fn start(&self, driver: &Car, distance: f64, random: &mut Rng) -> Option<Car> {
        let ahead = along_street(driver.heading);
        let (heading, near) = match random.u32(..4) {
            0 => (-ahead, driver.position),
            1 => (-ahead, driver.position + ahead.perp() * PITCH * f64::from(random.i32(-1..=1))),
            way => {
                let heading = ahead.perp() * if way == 2 { 1.0 } else { -1.0 };
                (heading, driver.position - heading * 160.0 * random.f64())
            }
        };
        let near = near + ahead * distance * if heading == -ahead { 1.0 } else { 0.8 };
        let to_street = (crossing_near(near) - near).project_onto_normalized(heading.perp());
        let position = near + to_street + lane(heading);
        let is_free =
            self.cars.iter().chain([driver]).all(|it| it.position.distance(position) > 22.0);
        is_free.then_some(Car { position, heading, speed: CRUISE })
    }

    pub fn advance(&mut self, driver: &Car, seconds: f64, random: &mut Rng) {
        for index in 0..self.cars.len() {
            let mut car = self.cars[index];
            // The driver has the right of way, and so has an earlier car over a later one.
            let earlier = self.cars[..index].iter().chain([driver]);
            let giving_way = earlier.map(|other| speed_to_give_way(&car, other));
            let wanted = giving_way.fold(CRUISE.min(self.safe_speed(&car)), f64::min);
            car.speed += (wanted - car.speed).clamp(-BRAKING * seconds, ACCELERATION * seconds);
            car.position += car.heading * car.speed * seconds;
            let is_gone = car.position.distance_squared(driver.position) > ENDS * ENDS;
            let next = is_gone.then(|| self.start(driver, STARTS, random)).flatten();
            self.cars[index] = next.unwrap_or(car);
        }
    }

    /// The speed at which a car can stop for any that is in its lane.
    pub fn safe_speed(&self, car: &Car) -> f64 {
        self.cars.iter().map(|other| speed_behind(car, other)).fold(f64::INFINITY, f64::min)
    }

    pub fn place(&self, scene: &mut Scene, driver: &Car) {
        for (car, parts) in [driver].into_iter().chain(&self.cars).zip(&self.instances) {
            for part in &mut scene.instances[parts.clone()] {
                part.world_from_mesh = car.world_from_model();
            }
        }
    }
}

/// How far ahead of a car another is, and how far to its right.
fn seen_from(car: &Car, other: &Car) -> DVec2 {
    let offset = other.position - car.position;
    DVec2::new(offset.dot(car.heading), offset.dot(car.heading.perp()))
}

fn speed_to_stop_in(distance: f64) -> f64 {
    (1.4 * BRAKING * distance.max(0.0)).sqrt()
}

fn speed_behind(car: &Car, other: &Car) -> f64 {
    let seen = seen_from(car, other);
    let is_ahead = seen.x > 0.0 && seen.y.abs() < 2.0 && car.heading.dot(other.heading) > 0.5;
    if is_ahead { speed_to_stop_in(seen.x - GAP) } else { f64::INFINITY }
}

/// It waits for one that is about to cross its path, unless it is too late to stop.
fn speed_to_give_way(car: &Car, other: &Car) -> f64 {
    let (seen, across) = (seen_from(car, other), other.heading.dot(car.heading.perp()));
    let to_go = -seen.y * across.signum();
    let crosses = across.abs() > 0.5 && (-4.0..8.0 + 3.0 * other.speed).contains(&to_go);
    let can_stop = seen.x > GAP - 1.0 + car.speed * car.speed / (2.0 * BRAKING);
    if crosses && can_stop {
        speed_to_stop_in(seen.x - GAP - 3.0)
    } else {
        speed_behind(car, other)
    }
}
