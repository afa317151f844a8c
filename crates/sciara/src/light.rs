//! Lights that cast shadows.

use glam::DVec3;

use crate::error::{between, require};
use crate::{Error, Lamp};

/// The widest sun, in degrees.
const MAX_DIAMETER_DEGREES: f64 = 45.0;

/// A sun, which is a distant, uniform disc, or a [`Lamp`]. Its size is what softens the shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    towards: DVec3,
    diameter_radians: f64,
    lamp: Option<Lamp>,
    strength: f64,
    caster_mask: u16,
}

impl From<Lamp> for Light {
    fn from(lamp: Lamp) -> Self {
        Self { lamp: Some(lamp), ..Self::sun([0.0, 1.0, 0.0]) }
    }
}

impl Light {
    /// A sun 0.53° wide, like the real one. `towards` may have any length but zero.
    pub fn sun(towards: [f64; 3]) -> Self {
        Self {
            towards: towards.into(),
            diameter_radians: 0.53f64.to_radians(),
            lamp: None,
            strength: 1.0,
            caster_mask: u16::MAX,
        }
    }

    /// Sets the angle across a sun's disc, from 0 (hard shadows) to 45°.
    #[must_use]
    pub fn with_diameter_radians(self, diameter_radians: f64) -> Self {
        Self { diameter_radians, ..self }
    }

    /// Sets the share of this light that a shadow takes away, from 0 to 1, the default.
    #[must_use]
    pub fn with_strength(self, strength: f64) -> Self {
        Self { strength, ..self }
    }

    /// Lets only those casters cast whose [mask](crate::Shadows::set_mask) shares a bit with this
    /// one. By default both have every bit.
    #[must_use]
    pub fn with_caster_mask(self, caster_mask: u16) -> Self {
        Self { caster_mask, ..self }
    }

    /// The same light with a unit direction. An error names a lamp by its `index`.
    pub(crate) fn checked(self, index: u32) -> Result<Self, Error> {
        if let Some(lamp) = self.lamp {
            let checked = between("strength", self.strength, 0.0..=1.0).and(lamp.checked());
            let named = |error: Error| error.of(format_args!("light {index}"));
            return Ok(Self { lamp: Some(checked.map_err(named)?), ..self });
        }
        let towards = (self.towards / self.towards.abs().max_element()).normalize();
        let allowed = "finite and not zero, such as [1, 2, 1]";
        require(towards.is_finite(), "the sun's direction", self.towards.to_array(), allowed)?;
        require(
            (0.0..=MAX_DIAMETER_DEGREES.to_radians()).contains(&self.diameter_radians),
            "the sun's diameter in degrees",
            self.diameter_radians.to_degrees() as f32,
            format_args!("from 0 to {MAX_DIAMETER_DEGREES}"),
        )?;
        between("the sun's strength", self.strength, 0.0..=1.0)?;
        Ok(Self { towards, ..self })
    }

    pub(crate) fn lamp(&self) -> Option<&Lamp> {
        self.lamp.as_ref()
    }

    pub(crate) fn caster_mask(&self) -> u16 {
        self.caster_mask
    }

    pub(crate) fn towards(&self) -> DVec3 {
        self.towards
    }

    pub(crate) fn strength(&self) -> f64 {
        self.strength
    }

    pub(crate) fn is_soft(&self) -> bool {
        self.lamp.map_or(self.diameter_radians, |lamp| lamp.radius) > 0.0
    }

    /// A penumbra's radius for each unit of gap between blocker and receiver.
    pub(crate) fn spread(&self) -> f64 {
        (self.diameter_radians / 2.0).tan()
    }
}
