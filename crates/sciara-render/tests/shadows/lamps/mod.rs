//! Point and spot lights.

mod atlas;
mod faults;
mod host;

use glam::DVec3;
use sciara::{Lamps, Settings};
use sciara_render::Renderer;
use sciara_scene::{Cone, Lamp};

use crate::rig::*;

fn spot(position: impl Into<DVec3>, target: impl Into<DVec3>, degrees: f64) -> Lamp {
    let position = position.into();
    let (direction, outer_radians) = ((target.into() - position).normalize(), degrees.to_radians());
    Lamp { cone: Some(Cone { direction, inner_radians: 0.0, outer_radians }), ..Lamp::at(position) }
}

fn point(position: impl Into<DVec3>) -> Lamp {
    Lamp::at(position.into())
}

/// An atlas that a software rasteriser fills quickly.
fn within(budget_mib: u32) -> Settings {
    Settings::default().with_lamps(Lamps { budget_mib, ..Lamps::default() })
}

impl Rig {
    /// With a fifth of the default atlas, whose texels are never finer.
    fn lamp_renderer(&self) -> Renderer {
        Renderer::new(&GPU, &self.scene, within(16)).unwrap()
    }

    /// At night, with the first lamp shown.
    fn lamps(mut self, lamps: impl IntoIterator<Item = Lamp>) -> Self {
        (self.shot.suns, self.shot.lamps) = (Vec::new(), lamps.into_iter().collect());
        self.shot.shown_lamp = Some(0);
        self
    }
}
