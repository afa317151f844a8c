//! Finds the pixels near which surfaces meet.

use glam::DVec3;
use rayon::prelude::*;
use sciara_scene::Camera;

use crate::{Pixel, Surface, Tracer, Truth};

/// Rays over a surface's hemisphere.
const FEELERS: u32 = 32;

impl Tracer<'_> {
    /// `truth`, judging only the pixels that have another surface within `distance` above their own.
    pub fn near_contacts(&self, truth: &Truth, camera: &Camera, distance: f64) -> Truth {
        let size = truth.size;
        let kept = |(at, &pixel): (usize, &Pixel)| {
            let seen = || self.seen(camera, size, [at as u32 % size[0], at as u32 / size[0]]);
            let is_far = || !seen().is_some_and(|surface| self.is_near(surface, distance));
            if pixel.judged().is_some() && is_far() { Pixel::Unjudged } else { pixel }
        };
        Truth { size, pixels: truth.pixels.par_iter().enumerate().map(kept).collect() }
    }

    fn is_near(&self, Surface { position, geometric_normal, .. }: Surface, distance: f64) -> bool {
        let (across, over) = geometric_normal.any_orthonormal_pair();
        (0..FEELERS).any(|index| {
            let height = (f64::from(index) + 0.5) / f64::from(FEELERS);
            let (sin, cos) = (2.399_963_23 * f64::from(index)).sin_cos();
            let level: DVec3 = (across * cos + over * sin) * (1.0 - height * height).sqrt();
            self.surface(position, level + geometric_normal * height, distance).is_some()
        })
    }
}
