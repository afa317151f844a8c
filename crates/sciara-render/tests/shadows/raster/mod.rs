//! What only a host's own passes can show, for a sun and for a lamp.

mod glass;
mod msaa;
mod painter;
mod pixel;
mod smooth;
mod views;

use glam::DVec3;
use painter::{Painter, Viewport};
use sciara_scene::{Lamp, Light, Shapes, Sun};
use sciara_truth::Tracer;

use crate::rig::*;

/// The indices of the first sun and the first lamp.
const SUN: u32 = 0;
const LAMP: u32 = 4;

impl Rig {
    /// With a small lamp as well as what it has.
    fn and_lamp(mut self, position: impl Into<DVec3>) -> Self {
        self.shot.lamps.push(Lamp { range: 30.0, radius: 0.03, ..Lamp::at(position.into()) });
        self
    }

    /// The same rig showing its sun, and showing its lamp.
    fn under_each_light(&self) -> [(u32, Self); 2] {
        let mut lamplit = self.clone();
        lamplit.shot.shown_lamp = Some(0);
        [(SUN, self.clone()), (LAMP, lamplit)]
    }
}

impl Painter {
    /// The first frame of a view that is alone.
    fn alone(&mut self, rig: &Rig, light: u32) -> Vec<f32> {
        let viewport = self.viewport(rig, light);
        let picture = self.paint(&[viewport]).remove(0);
        self.shadows.remove_view(viewport.view).unwrap();
        picture
    }
}

fn towards(light: Light, point: DVec3) -> DVec3 {
    match light {
        Light::Sun(sun) => sun.towards,
        Light::Lamp(lamp) => (lamp.position - point).normalize(),
    }
}
