//! A drive through a city with no end. Lengths are in metres, and a place on the ground is (x, z).

mod autopilot;
mod blocks;
mod car;
mod chase;
mod lamps;
mod moods;
mod people;
mod props;
mod traffic;

use fastrand::Rng;
use glam::{DMat4, DVec2, DVec3};

pub use car::Controls;
pub use chase::Chase;
pub use moods::Day;

use crate::builtin::city;
use crate::{Lamp, Scene, Weather};
use autopilot::Autopilot;
use blocks::Blocks;
use car::Car;
use lamps::StreetLamps;
use people::People;
use props::Props;
use traffic::Traffic;

/// From one street's centre line to the next.
const PITCH: f64 = city::PITCH as f64;
/// The longest step that the cars take at once.
const STEP_SECONDS: f64 = 1.0 / 20.0;

/// The city around a car. The same calls always give the same drive.
pub struct Drive {
    /// The time of day.
    pub day: Day,
    /// Where the camera is, from the car.
    pub chase: Chase,
    reach: f64,
    scene: Scene,
    props: Props,
    blocks: Blocks,
    traffic: Traffic,
    people: People,
    street_lamps: StreetLamps,
    car: Car,
    /// `None` while the car is steered.
    autopilot: Option<Autopilot>,
    random: Rng,
    seconds: f64,
    meters: f64,
}

impl Drive {
    /// A reach that suits a GPU.
    pub const REACH: f64 = 340.0;

    /// A car at 22 m/s, in the street that the scene `city` shows.
    pub fn new(reach: f64) -> Self {
        let (mut scene, mut random) = (Scene::default(), Rng::with_seed(22));
        let props = Props::new(&mut scene);
        let heading = DVec2::NEG_Y;
        let position = DVec2::new(0.0, 56.0) + car::lane(heading);
        let car = Car { position, heading, speed: autopilot::CRUISE };
        let mut drive = Self {
            day: Day::default(),
            chase: Chase::behind(&car),
            reach,
            traffic: Traffic::new(&mut scene, &props, &car, &mut random),
            people: People::new(&mut scene, &car, &mut random),
            blocks: Blocks::default(),
            street_lamps: StreetLamps::default(),
            autopilot: None,
            scene,
            props,
            car,
            random,
            seconds: 0.0,
            meters: 0.0,
        };
        drive.advance(0.0, None);
        drive.stream(usize::MAX);
        drive
    }

    /// Sets how far the city is there, and seen, at once. Levels of detail come nearer with it.
    pub fn set_reach(&mut self, reach: f64) {
        if std::mem::replace(&mut self.reach, reach) != reach {
            self.stream(usize::MAX);
        }
    }

    /// Moves everything on, and streams blocks in and out. With no `controls` the car drives itself.
    pub fn advance(&mut self, seconds: f64, controls: Option<Controls>) {
        let before = self.meters;
        let steps = (seconds / STEP_SECONDS).ceil();
        (0..steps as u64).for_each(|_| self.step(seconds / steps, controls));
        self.seconds += seconds;
        self.day.advance(seconds);
        self.traffic.place(&mut self.scene, &self.car);
        self.people.place(&mut self.scene, &self.car, self.seconds, &mut self.random);
        // About twice what the car uses up, and yet little enough that no frame stalls.
        self.stream(1 + (1.5 * (self.meters - before)) as usize);
    }

    fn step(&mut self, seconds: f64, controls: Option<Controls>) {
        self.autopilot.take_if(|_| controls.is_some());
        let controls = controls.unwrap_or_else(|| {
            let autopilot = self.autopilot.get_or_insert_with(|| Autopilot::new(&self.car));
            autopilot.controls(&self.car, self.traffic.safe_speed(&self.car), &mut self.random)
        });
        let before = self.car.position;
        self.car.drive(controls, seconds);
        self.meters += self.car.position.distance(before);
        self.chase.follow(&self.car, seconds);
        self.traffic.advance(&self.car, seconds, &mut self.random);
    }

    fn stream(&mut self, most_blocks: usize) {
        let Self { blocks, props, car, scene: Scene { instances, .. }, .. } = self;
        blocks.stream(instances, props, car.position, self.reach, most_blocks);
        blocks.sway(instances, props, car.position, self.seconds);
        self.street_lamps.follow(car, blocks.bulbs(props));
    }

    /// The meshes, which never change, and the instances and poses as they are now. An instance
    /// keeps its index for as long as it is there, and an index that is not in use has an empty mesh.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The view from behind the car.
    pub fn camera(&self) -> crate::Camera {
        self.chase.camera(&self.car)
    }

    /// The sky.
    pub fn weather(&self) -> Weather {
        Weather { reach: self.reach as f32, seconds: self.seconds, ..self.day.light().1 }
    }

    /// The headlights and the nearby street lamps, or none by day.
    pub fn lamps(&self) -> Vec<Lamp> {
        let lit = (2.0 * self.weather().night - 1.0).max(0.0);
        let all =
            lamps::headlights(&self.car).into_iter().chain(self.street_lamps.lamps(&self.car));
        all.take_while(|_| lit > 0.0).map(|it| Lamp { color: it.color * lit, ..it }).collect()
    }

    /// Where the car is.
    pub fn position(&self) -> DVec3 {
        raised(self.car.position, 0.0)
    }

    /// The car's, in metres a second.
    pub fn speed(&self) -> f64 {
        self.car.speed
    }

    /// How far it has gone.
    pub fn meters(&self) -> f64 {
        self.meters
    }

    /// How many times a block has come, gone or changed its detail.
    pub fn blocks_streamed(&self) -> u64 {
        self.blocks.streamed
    }
}

fn raised(place: DVec2, y: f64) -> DVec3 {
    DVec3::new(place.x, y, place.y)
}

/// Where on the ground a transform puts things.
fn place_of(transform: &DMat4) -> DVec2 {
    DVec2::new(transform.w_axis.x, transform.w_axis.z)
}

/// The crossing that is nearest a place.
fn crossing_near(place: DVec2) -> DVec2 {
    (place / PITCH).round() * PITCH
}

/// The direction of a street that is nearest a heading.
fn along_street(heading: DVec2) -> DVec2 {
    heading.signum() * if heading.x.abs() > heading.y.abs() { DVec2::X } else { DVec2::Y }
}
