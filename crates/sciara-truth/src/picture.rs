//! True visibility at the centre of each pixel.

use glam::{DVec2, DVec3};
use rayon::prelude::*;
use sciara_scene::{Camera, Lens, Light};

use crate::{Surface, Tracer};

/// Rays for each pixel in or near a penumbra.
pub const DEFAULT_RAYS: u32 = 256;
/// Rays for every pixel, to find the penumbrae.
const SCOUT_RAYS: u32 = 8;
/// A pixel is near a penumbra if its scouts, and those this many pixels around, do not all agree.
const SCOUT_REACH: usize = 2;
/// A surface is judged if both its normals face the light by more than this cosine.
const LEAST_FACING: f64 = 0.1;

/// What one pixel sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pixel {
    /// No surface.
    Background,
    /// A surface that faces away from the light, or nearly so, or that the light does not reach.
    Unjudged,
    /// A surface that faces the light, and the share of the light that reaches it.
    Judged(f32),
}

impl Pixel {
    /// The visibility, where it counts.
    pub fn judged(self) -> Option<f32> {
        match self {
            Self::Judged(visibility) => Some(visibility),
            _ => None,
        }
    }
}

/// A ray-traced picture of visibility.
#[derive(Clone, Debug)]
pub struct Truth {
    /// Width and height.
    pub size: [u32; 2],
    /// Row by row, from the top left.
    pub pixels: Vec<Pixel>,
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
        [x, y]: [u32; 2],
        rays: u32,
    ) -> Pixel {
        let Some(surface) = self.seen(camera, size, [x, y]) else { return Pixel::Background };
        let (light, point) = (light.into(), surface.position);
        let towards = match light {
            Light::Sun(sun) => sun.towards,
            Light::Lamp(lamp) if lamp.reaches(point) => (lamp.position - point).normalize_or_zero(),
            Light::Lamp(_) => return Pixel::Unjudged,
        };
        let normals = [surface.geometric_normal, surface.shading_normal];
        if normals.iter().any(|normal| normal.dot(towards) <= LEAST_FACING) {
            return Pixel::Unjudged;
        }
        Pixel::Judged(self.visibility(point, light, rays, jitter(x, y)))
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
        let light = light.into();
        let is_soft = match light {
            Light::Sun(sun) => sun.diameter_radians > 0.0,
            Light::Lamp(lamp) => lamp.radius > 0.0,
        };
        let trace = |x, y, rays| self.pixel(camera, light, size, [x, y], rays);
        let each = |pixel: &(dyn Fn(u32, u32) -> Pixel + Sync)| {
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
    }
}

impl Truth {
    /// The pixels within `reach` of (x, y) each way, itself included.
    pub fn around(&self, x: u32, y: u32, reach: usize) -> impl Iterator<Item = Pixel> {
        let [width, height] = self.size.map(|side| side as usize);
        let span = move |at: u32, side: usize| {
            (at as usize).saturating_sub(reach)..(at as usize + reach + 1).min(side)
        };
        span(y, height)
            .flat_map(move |row| self.pixels[row * width..][span(x, width)].iter().copied())
    }

    fn is_unsure(&self, x: u32, y: u32, seen: f32) -> bool {
        let mut others = self.around(x, y, SCOUT_REACH).filter_map(Pixel::judged);
        seen.fract() != 0.0 || others.any(|other| other != seen)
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
