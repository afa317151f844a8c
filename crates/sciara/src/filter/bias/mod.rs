//! Keeps a surface from shadowing itself.

use crate::Error;
use crate::error::between;
use crate::settings::{choice, settings};

pub const PLANE_WGSL: &str = include_str!("plane.wgsl");

choice! {
    /// How a surface is kept from shadowing itself.
    #[derive(Clone, Copy, Default)]
    pub enum Bias {
        /// Each texel is compared with the receiver's own plane. There is nothing to set.
        #[default]
        Automatic,
        /// The classic offsets. Too little gives acne, and too much a gap at contact.
        Manual(ManualBias),
    }
}

settings! {
    /// The classic offsets. A map's depth range is its box's depth, and for pages 8,192 texels.
    #[derive(Copy)]
    pub struct ManualBias {
        /// How far a receiver moves towards the light, as a share of the depth range, from 0 to 1.
        constant: f64 = 0.0002,
        /// The same, times 1 − N·L. The larger of the two is taken.
        slope_scaled: f64 = 0.0,
        /// How far it moves along its normal, in texels of the map that is read, from 0 to 64.
        normal_offset: f64 = 1.5,
        /// How far a caster moves from the light, in steps of a 24-bit depth, from 0 to 2²⁴.
        caster_constant: f64 = 0.0,
        /// The same, as a multiple of its depth's change from one texel to the next, from 0 to 64.
        caster_slope: f64 = 2.0,
    }
}

impl Bias {
    pub(crate) fn check(&self) -> Result<(), Error> {
        let Self::Manual(bias) = self else { return Ok(()) };
        between("bias.manual.constant", bias.constant, 0.0..=1.0)?;
        between("bias.manual.slope_scaled", bias.slope_scaled, 0.0..=1.0)?;
        between("bias.manual.normal_offset", bias.normal_offset, 0.0..=64.0)?;
        between("bias.manual.caster_constant", bias.caster_constant, 0.0..=f64::from(1 << 24))?;
        between("bias.manual.caster_slope", bias.caster_slope, 0.0..=64.0)
    }

    /// How far across a map it may move a point, in texels.
    pub(crate) fn reach(&self) -> f64 {
        match self {
            Self::Automatic => 0.0,
            Self::Manual(bias) => bias.normal_offset,
        }
    }

    /// Defines `sciara_biased`.
    pub(crate) fn wgsl(&self) -> String {
        match self {
            Self::Automatic => [PLANE_WGSL, include_str!("automatic.wgsl")].join("\n"),
            Self::Manual(_) => include_str!("manual.wgsl").into(),
        }
    }
}
