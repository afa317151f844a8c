//! Frames brought back as pictures.

use glam::{DVec2, Vec3};
use image::buffer::ConvertBuffer;
use image::{RgbImage, RgbaImage};

use crate::renderer::Sample;
use crate::{Catcher, Error, Renderer, Shot, Show};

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
        Ok(self.average(shot, None, samples, progress)?.convert())
    }

    /// The same with straight alpha, for laying over a background: there is no sky, and beneath the
    /// scene is only its shadow on `catcher`, in black.
    pub fn color_with_catcher(
        &mut self,
        shot: &Shot,
        catcher: &Catcher,
        samples: u32,
        progress: impl Fn(),
    ) -> Result<RgbaImage, Error> {
        catcher.check(&shot.camera)?;
        self.average(shot, Some(catcher), samples, progress)
    }

    fn average(
        &mut self,
        shot: &Shot,
        catcher: Option<&Catcher>,
        samples: u32,
        progress: impl Fn(),
    ) -> Result<RgbaImage, Error> {
        let linear: [f32; 256] = std::array::from_fn(|level| (level as f32 / 255.0).powf(GAMMA));
        let mut sums = Vec::new();
        for index in 0..samples {
            // A Fibonacci lattice, with its first point in the middle of the pixel.
            let along = (f64::from(index) + 0.5) / f64::from(samples);
            let jitter =
                DVec2::new(along, (0.5 + f64::from(index) * 0.618_033_988_75).fract()) - 0.5;
            self.sample(shot, Show::Color, Sample { jitter, blend_cutoff: along as f32, catcher })?;
            let pixels: Vec<[u8; 4]> = self.gpu.read_pixels(self.targets.output.texture())?;
            sums.resize(pixels.len(), Sum::default());
            for (sum, [rgb @ .., alpha]) in sums.iter_mut().zip(pixels) {
                sum.color += Vec3::from(rgb.map(|level| linear[usize::from(level)]));
                sum.opaque += f32::from(alpha == u8::MAX);
                sum.alpha += f32::from(alpha) / 255.0;
            }
            progress();
        }
        let [width, height] = shot.size;
        Ok(RgbaImage::from_fn(width, height, |x, y| sums[(y * width + x) as usize].mean(samples)))
    }
}

/// The samples of one pixel. Those that are not opaque are black.
#[derive(Clone, Copy, Default)]
struct Sum {
    /// Linear.
    color: Vec3,
    /// How many were opaque.
    opaque: f32,
    alpha: f32,
}

impl Sum {
    fn mean(self, samples: u32) -> image::Rgba<u8> {
        let surface = (self.color / self.opaque.max(1.0)).powf(GAMMA.recip());
        // Mixed with the shadow's black after encoding, which is how the picture will be blended.
        let straight = surface * (self.opaque / self.alpha.max(1.0));
        let mean = straight.extend(self.alpha / samples as f32);
        image::Rgba(mean.to_array().map(|value| (value * 255.0).round() as u8))
    }
}
