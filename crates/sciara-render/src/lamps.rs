//! Lamps for the forward pass, culled to the pixels that they reach.
//!
//! The view is cut into columns, rows and slices of depth, and each has a bit for every lamp that
//! touches it. A pixel's lamps are those in all three of its sets.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Vec3, Vec4Swizzles};
use sciara_scene::{Bounds, Lamp};

use crate::Shot;
use crate::projection::Projection;

/// Columns, rows and slices. It is also in `lamps.wgsl`.
const CUTS: usize = 32;
/// Slices for each doubling of distance.
const SLICES_PER_OCTAVE: f64 = 3.0;

/// `Lamp` in `lamps.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct GpuLamp {
    position: Vec3,
    range: f32,
    direction: Vec3,
    light: u32,
    intensity: Vec3,
    /// glTF's ramp over the cosine of the angle from `direction`.
    cone_scale: f32,
    cone_offset: f32,
    padding: [u32; 3],
}

pub struct LampList {
    /// Neither is empty, since a binding cannot be.
    pub lamps: Vec<GpuLamp>,
    pub sets: Vec<u32>,
    furthest: f64,
}

/// The distance at which the last slice starts, in a scene of this radius.
pub fn furthest_slice(radius: f64) -> f64 {
    2.0 * radius
}

impl LampList {
    /// `lights` are the lamps' indices for the library, and `radius` is the scene's. The surroundings
    /// that a lamp lights well reach out to `subject_distance`, if its range allows.
    pub fn new(
        Shot { lamps, weather, .. }: &Shot,
        lights: &[u32],
        projection: &Projection,
        radius: f64,
        subject_distance: f64,
    ) -> Self {
        // A file's intensities may be in any unit, so the brightest lamp is made to light its surroundings well.
        let brightness = |lamp: &Lamp| {
            let distance = (radius / 3.0).max(subject_distance).min(lamp.range / 3.0);
            f64::from(lamp.color.max_element()) / distance.powi(2)
        };
        let brightest =
            lamps.iter().map(brightness).filter(|it| it.is_finite()).fold(1e-30, f64::max);
        let gain = if weather.is_some() { 1.0 } else { (4.0 / brightest) as f32 };
        let (words, furthest) = (lamps.len().div_ceil(32).max(1), furthest_slice(radius));
        let mut list = Self { lamps: Vec::new(), sets: vec![0; 3 * CUTS * words], furthest };
        for (index, (lamp, &light)) in lamps.iter().zip(lights).enumerate() {
            let position = lamp.position - projection.origin;
            for (axis, [first, last]) in
                list.cuts_touched(position, lamp.range, projection).into_iter().enumerate()
            {
                for cut in first..=last {
                    list.sets[(axis * CUTS + cut) * words + index / 32] |= 1 << (index % 32);
                }
            }
            let [inner, outer] = lamp
                .cone
                .map_or([-1.0, -2.0], |it| [it.inner_radians, it.outer_radians].map(f64::cos));
            let cone_scale = (inner - outer).max(1e-6).recip();
            list.lamps.push(GpuLamp {
                position: position.as_vec3(),
                range: lamp.range.min(1e9) as f32,
                direction: lamp.cone.map_or(Vec3::ZERO, |cone| cone.direction.as_vec3()),
                light,
                intensity: lamp.color * gain,
                cone_scale: cone_scale as f32,
                cone_offset: (-outer * cone_scale) as f32,
                padding: [0; 3],
            });
        }
        list.lamps.resize(lamps.len().max(1), GpuLamp::zeroed());
        list
    }

    /// The first and the last column, row and slice that a sphere may touch.
    fn cuts_touched(&self, centre: DVec3, radius: f64, projection: &Projection) -> [[usize; 2]; 3] {
        let radius = radius.min(1e12);
        let corners = Bounds { min: centre - radius, max: centre + radius }.corners();
        let corners = corners.map(|corner| projection.clip_from_shading * corner.extend(1.0));
        let (mut low, mut high) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        for clip in corners.iter().filter(|_| corners.iter().any(|clip| clip.w > 0.0)) {
            let at = clip.xy() / clip.w * DVec2::new(0.5, -0.5) + 0.5;
            (low, high) = if clip.w > 0.0 {
                (low.min(at), high.max(at))
            } else {
                (DVec2::NEG_INFINITY, DVec2::INFINITY)
            };
        }
        if low.max_element() > 1.0 || high.min_element() < 0.0 {
            return [[1, 0]; 3];
        }
        let slice = |distance: f64| {
            (CUTS - 1) as f64 + SLICES_PER_OCTAVE * (distance.max(0.0) / self.furthest).log2()
        };
        let slices = [-radius, radius].map(|step| slice(centre.length() + step));
        let [columns, rows] =
            [0, 1].map(|axis| [low[axis], high[axis]].map(|share| share * CUTS as f64));
        [columns, rows, slices].map(|ends| ends.map(|cut| (cut as usize).min(CUTS - 1)))
    }
}
