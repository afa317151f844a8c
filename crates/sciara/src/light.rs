//! Lights that cast shadows.

use glam::DVec3;

use crate::Error;
use crate::error::{between, require};

/// The widest sun, in degrees.
const MAX_DIAMETER_DEGREES: f64 = 45.0;

/// A sun: a distant, uniform disc. Its size is what softens the shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    towards: DVec3,
    diameter_radians: f64,
    strength: f64,
}

impl Light {
    /// A sun 0.53° wide, like the real one. `towards` may have any length but zero.
    pub fn sun(towards: [f64; 3]) -> Self {
        Self { towards: towards.into(), diameter_radians: 0.53f64.to_radians(), strength: 1.0 }
    }

    /// Sets the angle across the disc, from 0 (hard shadows) to 45°.
    #[must_use]
    pub fn with_diameter_radians(self, diameter_radians: f64) -> Self {
        Self { diameter_radians, ..self }
    }

    /// Sets the share of this light that a shadow takes away, from 0 to 1, the default.
    #[must_use]
    pub fn with_strength(self, strength: f64) -> Self {
        Self { strength, ..self }
    }

    /// The same light with a unit direction.
    pub(crate) fn checked(self) -> Result<Self, Error> {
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

    pub(crate) fn towards(&self) -> DVec3 {
        self.towards
    }

    pub(crate) fn strength(&self) -> f64 {
        self.strength
    }

    /// A penumbra's radius for each unit of gap between blocker and receiver.
    pub(crate) fn spread(&self) -> f64 {
        (self.diameter_radians / 2.0).tan()
    }
}
