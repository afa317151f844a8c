//! Scores pictures of visibility against ray tracing, on an even subset of their pixels.

use rayon::prelude::*;
use sciara_render::{Shot, Spread};
use sciara_scene::Scene;
use sciara_truth::{DEFAULT_RAYS, Pixel, Tracer, Truth};

use crate::report::Accuracy;

/// Rays for every traced pixel. Where they disagree, it is traced again with [`DEFAULT_RAYS`].
const SCOUT_RAYS: u32 = 32;

pub struct Judge<'a> {
    scene: &'a Scene,
    size: [u32; 2],
    /// Every this many pixels is traced.
    stride: usize,
    /// Kept because several sides and motions show the same frame.
    traced: Vec<(Shot, Truth)>,
}

impl<'a> Judge<'a> {
    pub fn new(scene: &'a Scene, size: [u32; 2], samples: u32) -> Self {
        Self { scene, size, stride: stride(size, samples), traced: Vec::new() }
    }

    /// A pixel that is `None` could not be read from its renderer, and is taken to be right.
    pub fn score(&mut self, shot: &Shot, visibility: &[Option<f32>]) -> Accuracy {
        let at = self.traced.iter().position(|(known, _)| known == shot).unwrap_or_else(|| {
            self.traced.push((shot.clone(), self.trace(shot)));
            self.traced.len() - 1
        });
        let truth = &self.traced[at].1;
        let pairs = visibility.iter().step_by(self.stride).zip(&truth.pixels);
        let unread =
            pairs.clone().filter(|(shown, right)| shown.is_none() && right.judged().is_some());
        let shown = pairs.map(|(shown, right)| shown.or(right.judged()).unwrap_or_default());
        Accuracy::new(truth.score(&shown.collect::<Vec<_>>()), unread.count())
    }

    /// The depth within which 99% of the surfaces in view lie, if there are any.
    pub fn depth_in_view(&self, shot: &Shot) -> Option<f64> {
        let (scene, camera) = (shot.staged(self.scene), &shot.camera);
        let tracer = Tracer::new(&scene);
        let surfaces = self.pixels().filter_map(|pixel| tracer.seen(camera, self.size, pixel));
        let depths = surfaces.map(|surface| (surface.position - camera.eye).dot(camera.forward()));
        Some(Spread::of(depths.collect::<Vec<_>>().into_iter())?.p99)
    }

    fn trace(&self, shot: &Shot) -> Truth {
        let scene = shot.staged(self.scene);
        let tracer = Tracer::new(&scene);
        let trace = |pixel, rays| tracer.pixel(&shot.camera, shot.shown(), self.size, pixel, rays);
        let settle = |pixel| match trace(pixel, SCOUT_RAYS) {
            Pixel::Judged(seen) if seen.fract() != 0.0 => trace(pixel, DEFAULT_RAYS),
            settled => settled,
        };
        let pixels: Vec<_> = self.pixels().map(settle).collect();
        Truth { size: [pixels.len() as u32, 1], pixels }
    }

    fn pixels(&self) -> impl ParallelIterator<Item = [u32; 2]> {
        let [width, height] = self.size.map(|side| side as usize);
        let pixel = move |at| [(at % width) as u32, (at / width) as u32];
        (0..width * height).into_par_iter().step_by(self.stride).map(pixel)
    }
}

/// It shares no factor with the width, so that the samples fall in every column.
fn stride([width, height]: [u32; 2], samples: u32) -> usize {
    let (width, height) = (width as usize, height as usize);
    let shares_factor = |stride: usize| {
        (2..=stride.min(width)).any(|by| stride.is_multiple_of(by) && width.is_multiple_of(by))
    };
    let mut stride = (width * height / samples as usize).max(1);
    while shares_factor(stride) {
        stride += 1;
    }
    stride
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stride_shares_no_factor_with_the_width() {
        assert_eq!(stride([1920, 1080], 100_000), 23);
        assert_eq!(stride([64, 64], 100_000), 1);
    }
}
