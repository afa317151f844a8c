//! True visibility at the centre of each pixel.

use glam::{DVec2, DVec3, Vec3};
use rayon::prelude::*;
use sciara_scene::{Camera, Lens, Light};

use crate::emitter::Emitter;
use crate::tracer::{Shade, grey};
use crate::{Surface, Tracer};

/// Rays for each pixel in or near a penumbra.
pub const DEFAULT_RAYS: u32 = 256;
/// Rays for every pixel, to find the penumbrae.
const SCOUT_RAYS: u32 = 8;
/// A pixel is near a penumbra if its scouts, and those this many pixels around, do not all agree.
const SCOUT_REACH: usize = 2;
/// Scouts agree if they are this close in each channel, which is a quarter of one ray in 256.
const AGREEMENT: f32 = 0.25 / DEFAULT_RAYS as f32;
/// A surface is judged if both its normals face the light by more than this cosine.
const LEAST_FACING: f64 = 0.1;

/// What one pixel sees. `V` is a visibility, or a `Vec3` with one for each channel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pixel<V = f32> {
    /// No surface.
    Background,
    /// A surface that faces away from the light, or nearly so, or that the light does not reach.
    Unjudged,
    /// A surface that faces the light, and the share of the light that reaches it.
    Judged(V),
}

impl<V> Pixel<V> {
    /// The visibility, where it counts.
    pub fn judged(self) -> Option<V> {
        match self {
            Self::Judged(visibility) => Some(visibility),
            _ => None,
        }
    }

    fn map<W>(self, change: impl FnOnce(V) -> W) -> Pixel<W> {
        match self {
            Self::Background => Pixel::Background,
            Self::Unjudged => Pixel::Unjudged,
            Self::Judged(seen) => Pixel::Judged(change(seen)),
        }
    }
}

/// A ray-traced picture of visibility.
#[derive(Clone, Debug)]
pub struct Truth<V = f32> {
    /// Width and height.
    pub size: [u32; 2],
    /// Row by row, from the top left.
    pub pixels: Vec<Pixel<V>>,
}

impl Tracer<'_> {
    /// The surface at the centre of a pixel.
    pub fn seen(&self, camera: &Camera, size: [u32; 2], [x, y]: [u32; 2]) -> Option<Surface> {
        let size = DVec2::from(size.map(f64::from));
        let at =
            (DVec2::new(x.into(), y.into()) * 2.0 + 1.0 - size) / size.y * DVec2::new(1.0, -1.0);
        let (origin, direction) = match camera.lens {
            Lens::Perspective { fov_radians } => {
                (DVec3::ZERO, (at * (fov_radians / 2.0).tan()).extend(-1.0))
            }
            Lens::Orthographic { half_height } => ((at * half_height).extend(0.0), DVec3::NEG_Z),
        };
        let start = camera.eye + camera.world_from_view * (origin + direction * camera.near);
        self.surface(start, camera.world_from_view * direction, camera.far - camera.near)
    }

    /// One pixel, traced with `rays`.
    pub fn pixel(
        &self,
        camera: &Camera,
        light: impl Into<Light>,
        size: [u32; 2],
        at: [u32; 2],
        rays: u32,
    ) -> Pixel {
        self.color_pixel(camera, light, size, at, rays).map(grey)
    }

    /// The same, in red, green and blue.
    pub fn color_pixel(
        &self,
        camera: &Camera,
        light: impl Into<Light>,
        size: [u32; 2],
        at: [u32; 2],
        rays: u32,
    ) -> Pixel<Vec3> {
        self.shaded(camera, light.into(), size, at, rays).map(|shade| shade.mean)
    }

    fn shaded(
        &self,
        camera: &Camera,
        light: Light,
        size: [u32; 2],
        [x, y]: [u32; 2],
        rays: u32,
    ) -> Pixel<Shade> {
        let Some(surface) = self.seen(camera, size, [x, y]) else { return Pixel::Background };
        let point = surface.position;
        let towards = match light {
            Light::Sun(sun) => sun.towards,
            Light::Lamp(lamp) if lamp.reaches(point) => (lamp.position - point).normalize_or_zero(),
            Light::Lamp(_) => return Pixel::Unjudged,
        };
        let normals = [surface.geometric_normal, surface.shading_normal];
        if normals.iter().any(|normal| normal.dot(towards) <= LEAST_FACING) {
            return Pixel::Unjudged;
        }
        Pixel::Judged(self.shade(point, light, rays, jitter(x, y)))
    }

    /// Traces a picture on every core, with `rays` for each pixel in or near a penumbra.
    /// `progress` is called twice for each row.
    pub fn picture(
        &self,
        camera: &Camera,
        light: impl Into<Light>,
        size: [u32; 2],
        rays: u32,
        progress: impl Fn() + Sync,
    ) -> Truth {
        self.color_picture(camera, light, size, rays, progress).map(grey)
    }

    /// The same, in red, green and blue.
    pub fn color_picture(
        &self,
        camera: &Camera,
        light: impl Into<Light>,
        size: [u32; 2],
        rays: u32,
        progress: impl Fn() + Sync,
    ) -> Truth<Vec3> {
        let light = light.into();
        let is_soft = Emitter::new(light, camera.eye).is_soft();
        let trace = |x, y, rays| self.shaded(camera, light, size, [x, y], rays);
        let each = |pixel: &(dyn Fn(u32, u32) -> Pixel<Shade> + Sync)| {
            let row = |y| {
                progress();
                (0..size[0]).map(move |x| pixel(x, y))
            };
            Truth { size, pixels: (0..size[1]).into_par_iter().flat_map_iter(row).collect() }
        };
        let scouted = each(&|x, y| trace(x, y, SCOUT_RAYS));
        each(&|x, y| match scouted.pixels[(y * size[0] + x) as usize] {
            Pixel::Judged(seen) if is_soft && scouted.is_unsure(x, y, seen) => trace(x, y, rays),
            settled => settled,
        })
        .map(|shade| shade.mean)
    }
}

impl<V: Copy> Truth<V> {
    /// The pixels within `reach` of (x, y) each way, itself included.
    pub fn around(&self, x: u32, y: u32, reach: usize) -> impl Iterator<Item = Pixel<V>> {
        let [width, height] = self.size.map(|side| side as usize);
        let span = move |at: u32, side: usize| {
            (at as usize).saturating_sub(reach)..(at as usize + reach + 1).min(side)
        };
        span(y, height)
            .flat_map(move |row| self.pixels[row * width..][span(x, width)].iter().copied())
    }

    /// Changes each judged pixel. `map(|color| color.x)` is the red channel, ready to score.
    pub fn map<W>(&self, change: impl Fn(V) -> W) -> Truth<W> {
        let pixels = self.pixels.iter().map(|pixel| pixel.map(&change)).collect();
        Truth { size: self.size, pixels }
    }
}

impl Truth<Shade> {
    fn is_unsure(&self, x: u32, y: u32, seen: Shade) -> bool {
        let mut near = self.around(x, y, SCOUT_REACH).filter_map(Pixel::judged);
        near.any(|it| it.spread > AGREEMENT || !it.mean.abs_diff_eq(seen.mean, AGREEMENT))
    }
}

/// Low-discrepancy across the picture, so that neighbours' scouts cover different parts of the sun.
fn jitter(x: u32, y: u32) -> [f64; 2] {
    let (x, y) = (f64::from(x), f64::from(y));
    [
        (0.754_877_666 * x + 0.569_840_291 * y).fract(),
        (0.414_213_562 * x + 0.732_050_808 * y).fract(),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_even_tint_is_settled_by_its_scouts_and_a_change_of_hue_is_not() {
        let is_unsure = |other: Shade| {
            let amber = Shade { mean: Vec3::new(0.9, 0.5, 0.1), spread: 0.0 };
            let pixels = [amber, amber, other].map(Pixel::Judged).into();
            Truth { size: [3, 1], pixels }.is_unsure(0, 0, amber)
        };
        assert!(!is_unsure(Shade { mean: Vec3::new(0.9, 0.5001, 0.1), spread: 1e-4 }));
        assert!(is_unsure(Shade { mean: Vec3::new(0.1, 0.5, 0.9), spread: 0.0 }));
        assert!(is_unsure(Shade { mean: Vec3::new(0.9, 0.5, 0.1), spread: 0.2 }));
    }
}
