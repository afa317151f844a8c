//! Plays all that moves in a scene.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DMat4, DQuat, DVec3};

use super::rig::Rig;
use super::walker::Walker;
use crate::motion::circling;
use crate::{Instance, Light, Pose, Scene};

/// The movement of a scene. The default has none.
#[derive(Clone, Debug, Default)]
pub struct Script {
    pub(crate) rig: Arc<Rig>,
    /// Which of the rig's clips play.
    pub(crate) clips: Vec<usize>,
    pub(crate) shuttles: Vec<Shuttle>,
    pub(crate) walkers: Vec<Walker>,
    /// The lights that swing round in circles.
    pub(crate) swinging: Vec<usize>,
    /// About Y.
    pub(crate) sun_degrees_per_second: f64,
    /// The time that the scene shows.
    pub(crate) seconds: f64,
}

/// An instance that goes out and back.
#[derive(Clone, Debug)]
pub(crate) struct Shuttle {
    pub instance: usize,
    pub start: DMat4,
    pub trip: DVec3,
    pub period_seconds: f64,
}

impl Script {
    /// Whether nothing moves.
    pub fn is_still(&self) -> bool {
        let movers =
            self.clips.len() + self.shuttles.len() + self.walkers.len() + self.swinging.len();
        movers == 0 && self.sun_degrees_per_second == 0.0
    }

    /// The name of each of the file's animations, if it has one, and whether it plays.
    pub fn animations(&self) -> impl Iterator<Item = (Option<&str>, bool)> {
        let clips = self.rig.clips.iter().enumerate();
        clips.map(|(at, clip)| (clip.name.as_deref(), self.clips.contains(&at)))
    }

    /// Plays only the file's animation with this name or number. An error lists those that it has.
    pub fn choose(&mut self, animation: &str) -> Result<(), String> {
        let clips = &self.rig.clips;
        let named = clips.iter().position(|clip| clip.name.as_deref() == Some(animation));
        let Some(clip) = named.or(animation.parse().ok().filter(|&at| at < clips.len())) else {
            let names: Vec<_> = clips.iter().filter_map(|clip| clip.name.as_deref()).collect();
            let names = if names.is_empty() { String::new() } else { format!(": {names:?}") };
            let count = clips.len();
            return Err(format!(
                "there is no animation {animation}: the scene has {count}, counted from 0{names}"
            ));
        };
        self.play(clip);
        Ok(())
    }

    /// Plays only one of [`Self::animations`], if there is such a one.
    pub fn play(&mut self, index: usize) {
        self.clips = Vec::from_iter((index < self.rig.clips.len()).then_some(index));
    }

    /// Puts the instances and poses that it drives where they are at a time.
    pub(crate) fn place(&self, seconds: f64, instances: &mut [Instance], poses: &mut [Pose]) {
        self.rig.apply(&self.rig.stance(&self.clips, seconds), instances, poses);
        for &Shuttle { instance, start, trip, period_seconds } in &self.shuttles {
            let share = (1.0 - (TAU * seconds / period_seconds).cos()) / 2.0;
            instances[instance].world_from_mesh = DMat4::from_translation(trip * share) * start;
        }
        for walker in &self.walkers {
            let pose = &mut poses[walker.pose];
            (instances[pose.instance].world_from_mesh, pose.joints) = walker.at(seconds);
        }
    }
}

impl Scene {
    /// The scene as its script has it at a time. A file's animations repeat.
    #[must_use]
    pub fn played_to(mut self, seconds: f64) -> Self {
        let before = std::mem::replace(&mut self.script.seconds, seconds);
        let Script { rig, clips, swinging, sun_degrees_per_second, .. } = &self.script;
        self.script.place(seconds, &mut self.instances, &mut self.poses);

        // A camera or a light whose node has shrunk to nothing stays as it was.
        let world_from_place = rig.stance(clips, seconds).world_from_place;
        for (camera, &place) in self.cameras.iter_mut().zip(&rig.cameras) {
            *camera = camera.carried_by(world_from_place[place]).unwrap_or(*camera);
        }
        for (light, &place) in self.lights.iter_mut().zip(&rig.lights) {
            *light = light.carried_by(world_from_place[place]).unwrap_or(*light);
        }

        let turn = (sun_degrees_per_second * (seconds - before)).to_radians();
        for light in &mut self.lights {
            if let Light::Sun(sun) = light {
                sun.towards = DQuat::from_rotation_y(turn) * sun.towards;
            }
        }
        for &light in swinging {
            if let Light::Lamp(lamp) = &mut self.lights[light] {
                lamp.position += (circling(seconds) - circling(before)) * 0.6;
            }
        }
        self
    }
}
