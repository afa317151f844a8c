//! The movements that benchmarks are timed under. Each works on any scene, at 60 frames a second.

use glam::{DMat3, DMat4, DVec3};

use crate::{Bounds, Camera, Instance, Lamp, Lens, Pose, Scene, Script, Sun};

const FRAMES_PER_SECOND: f64 = 60.0;
const TOP_SPEED: f64 = 22.0;
const CAMERA_DEGREES_PER_SECOND: f64 = 10.0;
const SUN_DEGREES_PER_SECOND: f64 = 0.25;
/// One instance in this many moves.
const MOVER_SPACING: usize = 50;

/// What changes from frame to frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// Nothing.
    Still,
    /// The camera goes forward at 22 m/s, or a tenth of the scene's width a second if that is
    /// less, while turning 10° a second.
    Camera,
    /// That, the scene's animation plays, and 2% of the instances move: of those in view at the
    /// start, and of the rest.
    Objects,
    /// The camera moves, and the sun turns 0.25° a second.
    Sun,
    /// The camera moves, and every cache is dropped on every frame.
    Cut,
    /// The camera moves, and so does every lamp.
    Lamps,
}

impl Motion {
    /// Each motion and its name.
    pub const ALL: [(Self, &str); 6] = [
        (Self::Still, "still"),
        (Self::Camera, "camera"),
        (Self::Objects, "objects"),
        (Self::Sun, "sun"),
        (Self::Cut, "cut"),
        (Self::Lamps, "lamps"),
    ];
}

/// A motion, from a given start.
pub struct Path {
    motion: Motion,
    camera: Camera,
    speed: f64,
    /// Each mover's index, its first placement, and the radius of the circle that it runs round.
    movers: Vec<(usize, DMat4, f64)>,
    script: Script,
}

impl Path {
    /// `aspect` is the picture's width over its height.
    pub fn new(motion: Motion, scene: &Scene, camera: Camera, aspect: f64) -> Self {
        let size = scene.bounds().max - scene.bounds().min;
        let speed =
            if motion == Motion::Still { 0.0 } else { TOP_SPEED.min(size.x.max(size.z) / 10.0) };
        let placed = scene.instance_bounds().into_iter().enumerate();
        let candidates = placed.filter_map(|(index, bounds)| {
            Some((index, bounds.filter(|_| motion == Motion::Objects)?))
        });
        let (seen, unseen): (Vec<_>, Vec<_>) =
            candidates.partition(|&(_, bounds)| sees(&camera, aspect, bounds));
        let movers = [seen, unseen]
            .into_iter()
            .flat_map(|group| group.into_iter().rev().step_by(MOVER_SPACING));
        let mover = |(index, bounds): (usize, Bounds)| {
            (index, scene.instances[index].world_from_mesh, bounds.radius().min(speed) / 4.0)
        };
        let script = scene.script.clone();
        Self { motion, camera, speed, movers: movers.map(mover).collect(), script }
    }

    /// The camera on a frame.
    pub fn camera(&self, frame: u32) -> Camera {
        if self.motion == Motion::Still {
            return self.camera;
        }
        let (rate, time) = (CAMERA_DEGREES_PER_SECOND.to_radians(), seconds(frame));
        // The integral of the forward direction as it turns about Y.
        let (forward, (sin, cos)) = (self.camera.forward(), (rate * time).sin_cos());
        let travelled = (forward.with_y(0.0) * sin + DVec3::Y.cross(forward) * (1.0 - cos)) / rate
            + DVec3::Y * forward.y * time;
        Camera {
            eye: self.camera.eye + travelled * self.speed,
            world_from_view: DMat3::from_rotation_y(rate * time) * self.camera.world_from_view,
            ..self.camera
        }
    }

    /// Where a sun that began at `start` is on a frame.
    pub fn sun(&self, start: Sun, frame: u32) -> Sun {
        if self.motion != Motion::Sun {
            return start;
        }
        let sideways = DVec3::Y.cross(start.towards).normalize_or(DVec3::X);
        let (sin, cos) = (SUN_DEGREES_PER_SECOND * seconds(frame)).to_radians().sin_cos();
        Sun { towards: start.towards * cos + sideways * sin, ..start }
    }

    /// Where a lamp that began as `start` is on a frame.
    pub fn lamp(&self, start: Lamp, frame: u32) -> Lamp {
        let radius =
            if self.motion == Motion::Lamps { start.range.min(self.speed) / 10.0 } else { 0.0 };
        Lamp { position: start.position + circling(seconds(frame)) * radius, ..start }
    }

    /// Puts the scene's `instances` and `poses` where they are on a frame.
    pub fn place(&self, instances: &mut [Instance], poses: &mut [Pose], frame: u32) {
        if self.motion != Motion::Objects {
            return;
        }
        // A mover circles round where the script has it, or else round its start.
        self.movers.iter().for_each(|&(index, start, _)| instances[index].world_from_mesh = start);
        self.script.place(self.script.seconds + seconds(frame), instances, poses);
        for &(index, _, radius) in &self.movers {
            let placed = &mut instances[index].world_from_mesh;
            *placed = DMat4::from_translation(circling(seconds(frame)) * radius) * *placed;
        }
    }
}

/// A level circle of radius 1 that starts at the origin.
pub(crate) fn circling(seconds: f64) -> DVec3 {
    let (sin, cos) = (2.0 * seconds).sin_cos();
    DVec3::new(sin, 0.0, 1.0 - cos)
}

fn seconds(frame: u32) -> f64 {
    f64::from(frame) / FRAMES_PER_SECOND
}

/// Whether the middle of a box is in the picture.
fn sees(camera: &Camera, aspect: f64, bounds: Bounds) -> bool {
    let at = camera.world_from_view.transpose() * (bounds.centre() - camera.eye);
    let half_height = match camera.lens {
        Lens::Perspective { fov_radians } => -at.z * (fov_radians / 2.0).tan(),
        Lens::Orthographic { half_height } => half_height,
    };
    at.y.abs() <= half_height && at.x.abs() <= half_height * aspect
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rates_are_as_stated() {
        let scene = crate::builtin::city(3);
        let [objects, sun] = [Motion::Objects, Motion::Sun]
            .map(|motion| Path::new(motion, &scene, scene.cameras[0], 1.8));
        let [before, after] = [100, 101].map(|frame| objects.camera(frame));
        assert!(((after.eye - before.eye) * 60.0).abs_diff_eq(before.forward() * 22.0, 0.05));
        assert!(
            (after.forward().angle_between(before.forward()).to_degrees() * 60.0 - 10.0).abs()
                < 0.1
        );
        let turned = sun.sun(Sun::default(), 60).towards.angle_between(Sun::default().towards);
        assert!((turned.to_degrees() - 0.25).abs() < 1e-6);

        let mut instances = scene.instances.clone();
        objects.place(&mut instances, &mut [], 1);
        let moved = instances.iter().zip(&scene.instances).filter(|(now, was)| now != was).count();
        assert!((0.02..0.021).contains(&(moved as f64 / instances.len() as f64)));
    }
}
