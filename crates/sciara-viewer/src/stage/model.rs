//! A file or a built-in scene, with its animation.

use anyhow::Result;
use sciara_render::{Lighting, Shot};
use sciara_scene::{Camera, Scene, Sun};

use super::Gesture;
use super::orbit::Orbit;

pub struct Model {
    pub scene: Scene,
    pub orbit: Orbit,
    home: Camera,
    lighting: Lighting,
    seconds: f64,
}

impl Model {
    pub fn new(scene: Scene, seconds: f64, camera: Camera, lighting: Lighting) -> Self {
        Self { orbit: Orbit::new(camera, scene.bounds()), scene, home: camera, lighting, seconds }
    }

    pub fn reset_camera(&mut self) {
        self.orbit = Orbit::new(self.home, self.orbit.bounds);
    }

    /// The camera moves for `seconds`, and the animation for `played`.
    pub fn advance(&mut self, seconds: f64, played: f64, gesture: &Gesture) {
        self.orbit.advance(seconds, gesture);
        if !self.scene.script.is_still() {
            self.seconds += played;
            self.scene = std::mem::take(&mut self.scene).played_to(self.seconds);
        }
    }

    pub fn shot(&self, size: [u32; 2]) -> Result<Shot> {
        let mut shot = Shot::new(&self.scene, self.orbit.camera, Sun::default(), size);
        self.lighting.apply(&self.scene.lights, &mut shot)?;
        Ok(shot)
    }
}
