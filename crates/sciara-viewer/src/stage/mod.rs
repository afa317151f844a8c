//! What is in front of the camera: a scene that can be orbited, or the drive.

mod driving;
mod gesture;
mod model;
mod orbit;
mod sun;

use anyhow::Result;
use sciara_render::{Lighting, Shot};
use sciara_scene::drive::Day;
use sciara_scene::{Camera, Scene};

pub(crate) use driving::Driving;
pub(crate) use gesture::Gesture;
pub(crate) use model::Model;
pub(crate) use sun::SunControl;

/// A scene, with its camera, its sun and its time.
pub struct Stage {
    pub(crate) name: String,
    pub(crate) world: World,
    pub(crate) sun: SunControl,
    /// Whether its time stands still.
    pub is_paused: bool,
}

pub(crate) enum World {
    Model(Box<Model>),
    Drive(Box<Driving>),
}

impl Stage {
    /// The built-in scene that the viewer makes endless.
    pub const DRIVE: &str = "city";

    /// The drive, `seconds` after it set out at this time of `day`.
    pub fn drive(day: Day, seconds: f64, lighting: Lighting) -> Self {
        Self::of(Self::DRIVE.into(), World::Drive(Box::new(Driving::new(day, seconds, lighting))))
    }

    /// A scene whose animation has played for `seconds`.
    pub fn model(
        name: String,
        scene: Scene,
        seconds: f64,
        camera: Camera,
        lighting: Lighting,
    ) -> Self {
        Self::of(name, World::Model(Box::new(Model::new(scene, seconds, camera, lighting))))
    }

    fn of(name: String, world: World) -> Self {
        Self { name, world, sun: SunControl::default(), is_paused: false }
    }

    pub(crate) fn scene(&self) -> &Scene {
        match &self.world {
            World::Model(model) => &model.scene,
            World::Drive(driving) => driving.drive.scene(),
        }
    }

    pub(crate) fn advance(&mut self, seconds: f64, gesture: &Gesture, is_low_power: bool) {
        let played = if self.is_paused { 0.0 } else { seconds };
        match &mut self.world {
            World::Model(model) => model.advance(seconds, played, gesture),
            World::Drive(driving) => driving.advance(played, gesture, is_low_power),
        }
        self.sun.advance(played, gesture.sun);
    }

    pub(crate) fn shot(&mut self, size: [u32; 2]) -> Result<Shot> {
        let mut shot = match &self.world {
            World::Model(model) => model.shot(size)?,
            World::Drive(driving) => driving.shot(size),
        };
        self.sun.apply(&mut shot);
        Ok(shot)
    }
}
