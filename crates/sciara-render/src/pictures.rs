//! Frames brought back as pictures.

use glam::DVec2;
use image::RgbImage;

use crate::renderer::Sample;
use crate::{Error, Renderer, Shot, Show};

/// Near enough to sRGB's curve for averaging samples.
const GAMMA: f32 = 2.2;

impl Renderer {
    /// What `sciara_visibility` returns to the forward pass at each pixel's centre, row by row.
    pub fn visibility(&mut self, shot: &Shot) -> Result<Vec<f32>, Error> {
        self.frame(shot, Show::Visibility)?;
        self.gpu.read_pixels(self.targets.output.texture())
    }

    /// One frame of the lit scene in sRGB, under a debug view.
    pub fn debug(&mut self, shot: &Shot, view: sciara::DebugView) -> Result<RgbImage, Error> {
        self.frame(shot, Show::Debug(view))?;
        let pixels: Vec<[u8; 4]> = self.gpu.read_pixels(self.targets.output.texture())?;
        let [width, height] = shot.size;
        Ok(RgbImage::from_fn(width, height, |x, y| {
            let [red, green, blue, _] = pixels[(y * width + x) as usize];
            image::Rgb([red, green, blue])
        }))
    }

    /// The lit scene in sRGB, anti-aliased by averaging `samples` frames. `progress` is called
    /// after each.
    pub fn color(
        &mut self,
        shot: &Shot,
        samples: u32,
        progress: impl Fn(),
    ) -> Result<RgbImage, Error> {
        let linear: [f32; 256] = std::array::from_fn(|level| (level as f32 / 255.0).powf(GAMMA));
        let mut sums = Vec::new();
        for index in 0..samples {
            // A Fibonacci lattice, with its first point in the middle of the pixel.
            let along = (f64::from(index) + 0.5) / f64::from(samples);
            let jitter =
                DVec2::new(along, (0.5 + f64::from(index) * 0.618_033_988_75).fract()) - 0.5;
            self.sample(shot, Show::Color, Sample { jitter, blend_cutoff: along as f32 })?;
            let pixels: Vec<[u8; 4]> = self.gpu.read_pixels(self.targets.output.texture())?;
            sums.resize(3 * pixels.len(), 0.0);
            for (sum, &level) in sums.iter_mut().zip(pixels.iter().flat_map(|pixel| &pixel[..3])) {
                *sum += linear[usize::from(level)];
            }
            progress();
        }
        let mut picture = RgbImage::new(shot.size[0], shot.size[1]);
        for (level, sum) in picture.iter_mut().zip(sums) {
            *level = ((sum / samples as f32).powf(GAMMA.recip()) * 255.0).round() as u8;
        }
        Ok(picture)
    }
}
