//! A point, spot or rectangular light, and the faces that it looks through.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use glam::{DMat3, DVec3};

use super::atlas::LEAST_TEXELS;
use crate::Error;
use crate::casters::MAX_COORDINATE;
use crate::error::{between, require};
use crate::layout::basis::rolled_basis;

/// A wider cone than this takes cube faces, since one view would spend its texels on the rim.
const WIDEST_SINGLE_RADIANS: f64 = 0.9;
/// A narrower one gets a view this wide, where f32 still tells the texels apart.
const NARROWEST_RADIANS: f64 = 0.01;

/// A point, spot or rectangular light. It has no near plane and no bias to set.
///
/// ```
/// # use sciara::Lamp;
/// let bulb = Lamp::point([0.0, 3.0, 0.0]).with_range(12.0).with_radius(0.05);
/// let torch = Lamp::spot([0.0, 1.5, 4.0], [0.0, 0.0, -1.0], 0.4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    pub(crate) position: DVec3,
    /// The way that it shines, and the angle from that to the cone's edge.
    cone: Option<(DVec3, f64)>,
    /// A rectangle's half edges.
    rectangle: Option<[DVec3; 2]>,
    pub(crate) range: f64,
    pub(crate) radius: f64,
    pub(crate) clearance: f64,
    pub(crate) most_texels: u32,
    pub(crate) priority: f64,
}

impl Lamp {
    /// It shines every way, for ever, from a point.
    pub fn point(position: [f64; 3]) -> Self {
        let position = position.into();
        Self {
            position,
            cone: None,
            rectangle: None,
            range: f64::INFINITY,
            radius: 0.0,
            clearance: 0.0,
            most_texels: u32::MAX,
            priority: 1.0,
        }
    }

    /// It shines along `direction`, which may have any length but zero, and up to
    /// `half_angle_radians` from it: from 0 to π/2. Points outside that cone are called lit.
    pub fn spot(position: [f64; 3], direction: [f64; 3], half_angle_radians: f64) -> Self {
        Self { cone: Some((direction.into(), half_angle_radians)), ..Self::point(position) }
    }

    /// A panel with two perpendicular `half_edges`, which shines to the side of their cross product.
    /// Rays give it its shape. Maps take it for a sphere whose disc has its area.
    pub fn rectangle(centre: [f64; 3], half_edges: [[f64; 3]; 2]) -> Self {
        Self { rectangle: Some(half_edges.map(DVec3::from)), ..Self::point(centre) }
    }

    /// Sets how far it shines, in world units. Points beyond are called lit, and casters there cost nothing.
    #[must_use]
    pub fn with_range(self, range: f64) -> Self {
        Self { range, ..self }
    }

    /// Sets the radius of the sphere that shines, which is what softens its shadows. A rectangle
    /// keeps its own size.
    #[must_use]
    pub fn with_radius(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    /// Sets a distance within which nothing casts, so that a bulb's own glass lets its light out. The
    /// default is 0. Maps still draw the whole of a triangle that reaches further.
    #[must_use]
    pub fn with_clearance(self, clearance: f64) -> Self {
        Self { clearance, ..self }
    }

    /// Sets the most texels across each of its faces, from 16.
    #[must_use]
    pub fn with_most_texels(self, most_texels: u32) -> Self {
        Self { most_texels, ..self }
    }

    /// Sets a factor for the texels across its faces, from 1/16 to 16. The default is 1.
    #[must_use]
    pub fn with_priority(self, priority: f64) -> Self {
        Self { priority, ..self }
    }

    /// The same lamp with a unit direction.
    pub(crate) fn checked(mut self) -> Result<Self, Error> {
        for coordinate in self.position.to_array() {
            between("position", coordinate, -MAX_COORDINATE..=MAX_COORDINATE)?;
        }
        if let Some(edges @ [across, over]) = self.rectangle {
            let is_sized = edges.iter().all(|it| (1e-9..=MAX_COORDINATE).contains(&it.length()));
            let is_square = across.normalize().dot(over.normalize()).abs() < 1e-3;
            let allowed =
                format_args!("perpendicular, and each from 1e-9 to {MAX_COORDINATE:e} long");
            require(
                is_sized && is_square,
                "pair of half edges",
                edges.map(Into::<[f64; 3]>::into),
                allowed,
            )?;
            self.cone = Some((across.cross(over), FRAC_PI_2));
            self.radius = (4.0 * across.length() * over.length() / PI).sqrt().min(MAX_COORDINATE);
        }
        require(self.range >= 0.0, "range", self.range, "0 or more, or infinite")?;
        between("clearance", self.clearance, 0.0..=MAX_COORDINATE)?;
        between("radius", self.radius, 0.0..=MAX_COORDINATE)?;
        let allowed = format_args!("at least {LEAST_TEXELS}");
        require(self.most_texels >= LEAST_TEXELS, "most_texels", self.most_texels, allowed)?;
        between("priority", self.priority, 0.0625..=16.0)?;
        if let Some((direction, half_angle)) = &mut self.cone {
            let unit = (*direction / direction.abs().max_element()).normalize();
            require(unit.is_finite(), "direction", direction.to_array(), "finite and not zero")?;
            *direction = unit;
            // An f32's π/2 is a little more.
            let valid = (0.0..=FRAC_PI_2 + 1e-6).contains(half_angle);
            require(valid, "half_angle_radians", half_angle, "from 0 to π/2")?;
        }
        Ok(self)
    }

    /// Its axes, as columns. It shines along x.
    pub(crate) fn axes(&self) -> DMat3 {
        // A point light's cube is at a slant too, for the reason that `rolled_basis` gives.
        let forward = self.cone.map_or(DVec3::new(0.24, -0.96, 0.144).normalize(), |cone| cone.0);
        if let Some([across, _]) = self.rectangle {
            return DMat3::from_cols(
                forward,
                across.normalize(),
                forward.cross(across.normalize()),
            );
        }
        let basis = rolled_basis(forward);
        DMat3::from_cols(forward, basis.row(0), basis.row(1))
    }

    /// `aspect` in `lamps.wgsl`.
    pub(crate) fn aspect(&self) -> f64 {
        self.rectangle.map_or(0.0, |[across, over]| (across.length() / over.length()).sqrt())
    }

    /// That of the angle to just outside its cone, or less than any.
    pub(crate) fn least_cosine(&self) -> f64 {
        self.cone.map_or(-2.0, |(_, half)| (1.004 * half.max(NARROWEST_RADIANS)).cos())
    }

    /// How many of a cube's faces it uses, in the order +x, +y, +z, −y, −z, −x, and the tangent of
    /// half their field of view.
    pub(crate) fn faces(&self) -> (usize, f64) {
        match self.cone {
            Some((_, half)) if half <= WIDEST_SINGLE_RADIANS => {
                (1, 1.01 * half.max(NARROWEST_RADIANS).tan())
            }
            Some(_) => (5, FRAC_PI_4.tan()),
            None => (6, FRAC_PI_4.tan()),
        }
    }
}

/// A face's axes, with z the way that it looks: `sciara_face_axes` in `lamps.wgsl`.
pub fn face_axes(lamp_axes: &DMat3, face: usize) -> DMat3 {
    let (axis, sign) = if face < 3 { (face, 1.0) } else { ((face - 2) % 3, -1.0) };
    let column = |step: usize| lamp_axes.col((axis + step) % 3);
    DMat3::from_cols(column(1) * sign, column(2), column(0) * sign)
}
