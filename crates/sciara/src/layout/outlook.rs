//! What a camera and the casters mean for any sun: the local origin, and the texel sizes wanted.

use glam::{DMat3, DMat4, DVec3};

use crate::camera::Frustum;
use crate::casters::Bounds;

/// Without this, levels would be too fine for points beside the camera, which have no depth.
const DEPTH_PER_DISTANCE: f64 = 0.5;

/// One frame's view of the casters. Here depths are measured from the local origin.
pub struct Outlook {
    pub frustum: Frustum,
    /// The world position of local space's origin. It is near what the camera sees, so that f32
    /// is precise there.
    pub origin: DVec3,
    /// How far along the view that is from the eye.
    pub origin_depth: f64,
    /// The casters' box, in local space.
    pub casters: Bounds,
    /// The same in the world, where it does not change with the camera even by rounding.
    pub world_casters: Bounds,
    /// A pixel gets the finest level whose texels are wider than this many pixels.
    least_texel_pixels: f64,
    pub has_depth: bool,
}

impl Outlook {
    pub fn new(frustum: Frustum, casters: Bounds, pixels_per_texel: f64, has_depth: bool) -> Self {
        let casters = if casters.is_empty() { Bounds::around([frustum.eye]) } else { casters };
        let mut origin = frustum.eye;
        let mut origin_depth = 0.0;
        if !frustum.perspective {
            // An orthographic eye may be anywhere; the middle of the view is what matters.
            origin_depth = (casters.centre() - frustum.eye)
                .dot(frustum.forward)
                .clamp(frustum.near, frustum.far);
            origin += frustum.section(origin_depth).iter().sum::<DVec3>() / 4.0;
        }
        Self {
            frustum,
            origin,
            origin_depth,
            casters: casters.mapped(&DMat3::IDENTITY, -origin),
            world_casters: casters,
            // Levels are a factor of 2 apart, so this centres their texels on the setting.
            least_texel_pixels: pixels_per_texel * std::f64::consts::FRAC_1_SQRT_2,
            has_depth,
        }
    }

    /// The diagonal of the casters' box, rounded up by at most a fifth so that movers seldom
    /// change it. It is never 0.
    pub fn scene_size(&self) -> f64 {
        let size = self.world_casters.size().length().max(1e-9);
        ((4.0 * size.log2()).ceil() / 4.0).exp2()
    }

    pub fn clip_from_local(&self) -> DMat4 {
        self.frustum.clip_from_eye * DMat4::from_translation(self.origin - self.frustum.eye)
    }

    /// The width that texels at `depth` must exceed.
    pub fn texel_at(&self, depth: f64) -> f64 {
        self.frustum.pixel_at(depth) * self.least_texel_pixels
    }

    /// [`Self::texel_at`] for a shader: a row to multiply a local position by, and a factor for
    /// its length.
    pub fn texel_from_local(&self) -> ([f32; 4], f32) {
        let per_depth = self.texel_at(1.0) - self.texel_at(0.0);
        let row = (self.frustum.forward * per_depth).extend(self.texel_at(0.0));
        (row.as_vec4().into(), (per_depth * DEPTH_PER_DISTANCE) as f32)
    }

    /// The greatest depth at which texels of this width are chosen.
    pub fn depth_served_by(&self, texel: f64) -> f64 {
        if self.frustum.perspective { texel / self.texel_at(1.0) } else { f64::INFINITY }
    }

    /// The greatest distance at which they are.
    pub fn distance_served_by(&self, texel: f64) -> f64 {
        self.depth_served_by(texel) / DEPTH_PER_DISTANCE
    }

    /// The corners of the frustum between two depths.
    pub fn slice(&self, depths: [f64; 2]) -> impl Iterator<Item = DVec3> {
        let sections = depths.map(|depth| self.frustum.section(depth + self.origin_depth));
        let local_from_eye = self.frustum.eye - self.origin;
        sections.into_iter().flatten().map(move |corner| corner + local_from_eye)
    }

    /// How far from the origin a point that is seen with texels of this width may be.
    pub fn reach_of(&self, texel: f64) -> f64 {
        if self.frustum.perspective {
            return self.distance_served_by(texel);
        }
        let depths = [self.frustum.near, self.frustum.far].map(|at| at - self.origin_depth);
        self.slice(depths).map(DVec3::length).fold(0.0, f64::max)
    }

    /// The depths of the clip planes, with the casters standing in for a plane far beyond them.
    /// A perspective near plane stays, since a receiver there wants fine texels wherever they are.
    pub fn depth_range(&self) -> [f64; 2] {
        let middle = self.casters.centre().dot(self.frustum.forward);
        let reach = self.casters.size().length();
        let [near, far] = [self.frustum.near, self.frustum.far].map(|at| at - self.origin_depth);
        let nearest = if self.frustum.perspective { near } else { middle - reach };
        [nearest, middle + reach].map(|depth| depth.clamp(near, far))
    }
}
