//! Where the rays from a point to a light go.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};
use sciara_scene::{Lamp, Light};

/// A light as one point sees it. Each direction ends on the light, unless that is a sun.
pub struct Emitter {
    towards: DVec3,
    /// A disc's radii, or a rectangle's half edges.
    axes: [DVec3; 2],
    is_rectangle: bool,
    /// How many times its direction a ray is long.
    pub limit: f64,
}

impl Emitter {
    /// A sphere is its disc through the centre.
    pub fn new(light: Light, point: DVec3) -> Self {
        let disc = |towards: DVec3, radius: f64, limit| {
            let (across, over) = towards.normalize_or(DVec3::Y).any_orthonormal_pair();
            Self { towards, axes: [across * radius, over * radius], is_rectangle: false, limit }
        };
        match light {
            Light::Sun(sun) => disc(sun.towards, (sun.diameter_radians / 2.0).tan(), f64::INFINITY),
            Light::Lamp(Lamp { position, rectangle: Some(axes), .. }) => {
                Self { towards: position - point, axes, is_rectangle: true, limit: 1.0 }
            }
            Light::Lamp(lamp) => disc(lamp.position - point, lamp.radius, 1.0),
        }
    }

    /// Whether it has a size, and so needs more than one ray.
    pub fn is_soft(&self) -> bool {
        self.axes != [DVec3::ZERO; 2]
    }

    /// `rays` directions, spread evenly over its area by a Fibonacci lattice, which on a disc is a
    /// sunflower spiral. `jitter` in 0..1 slides the lattice.
    pub fn directions(&self, rays: u32, jitter: [f64; 2]) -> impl Iterator<Item = DVec3> {
        const GOLDEN_TURN: f64 = 0.381_966_011_250_105;
        let [mut outwards, step] =
            [jitter[0], GOLDEN_TURN].map(|turns| DVec2::from_angle(turns * TAU));
        (0..rays).map(f64::from).map(move |ray| {
            let share = (ray + jitter[1]) / f64::from(rays);
            let at = if self.is_rectangle {
                2.0 * DVec2::new((ray * GOLDEN_TURN + jitter[0]).fract(), share) - 1.0
            } else {
                outwards * share.sqrt()
            };
            outwards = step.rotate(outwards);
            self.towards + self.axes[0] * at.x + self.axes[1] * at.y
        })
    }
}
