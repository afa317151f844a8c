//! Where a map lies in the world, and when it may move.

use glam::{DMat3, DVec3};

/// A box that looks along the sun's rays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub light_from_world: DMat3,
    /// The point in the world that it is placed around.
    pub focus: DVec3,
    pub width: f64,
    /// Its far side and its near side, in light space.
    pub heights: [f64; 2],
    /// Whether it moves by whole texels.
    pub snaps: bool,
    /// Whether it shades points beyond its far side too.
    pub bottomless: bool,
    /// The depths in the view between which it fades out, if it does.
    pub fade_depths: Option<[f64; 2]>,
    /// The share of its width, at each edge, over which it fades out.
    pub fade_share: f64,
}

impl Placement {
    /// A box of this width and depth with `focus` at its centre. It neither snaps nor fades.
    pub fn around(light_from_world: DMat3, focus: DVec3, width: f64, depth: f64) -> Self {
        let middle = light_from_world.row(2).dot(focus);
        Self {
            light_from_world,
            focus,
            width,
            heights: [middle - depth / 2.0, middle + depth / 2.0],
            snaps: false,
            bottomless: false,
            fade_depths: None,
            fade_share: 0.0,
        }
    }

    pub fn towards(&self) -> DVec3 {
        self.light_from_world.row(2)
    }
}

/// When a map is brought up to date. Its placement changes only then, together with its texels.
#[derive(Clone, Copy)]
pub struct Schedule {
    /// The most frames from one time to the next.
    pub frames: u32,
    /// A change of its focus or its width, and a turn of the sun, that do not wait for that.
    pub distance: f64,
    pub radians: f64,
}

impl Schedule {
    pub const EVERY_FRAME: Self = Self { frames: 1, distance: 0.0, radians: 0.0 };

    /// `age` is the frames since `held` was placed.
    pub fn is_due(&self, age: u32, held: &Placement, wanted: &Placement) -> bool {
        age >= self.frames
            || held.focus.distance(wanted.focus) > self.distance
            || (held.width - wanted.width).abs() > self.distance
            || held.towards().distance(wanted.towards()) > self.radians
    }
}

/// The greatest power of two that is at most `size`.
pub fn power_of_two_below(size: f64) -> f64 {
    size.log2().floor().exp2()
}

/// A size rounded up by at most 1/32, so that noise and small changes leave it as it was. At
/// human scale, from 8 to 16, that is to 0.25.
pub fn rounded_up(size: f64) -> f64 {
    let step = power_of_two_below(size) / 32.0;
    (size / step).ceil() * step
}
