//! Percentage-closer filtering (Reeves et al. 1987): compare, then average.
//!
//! A pattern's WGSL calls `sciara_tap`, which a comparison's defines.

use super::{Reads, Recipe, SPIRAL_WGSL, TAPS_WGSL};
use crate::Error;
use crate::error::{between, odd};
use crate::settings::{choice, settings};

pub(super) const BILINEAR_WGSL: &str = include_str!("bilinear.wgsl");

settings! {
    /// The mean of a few comparisons.
    #[derive(Copy)]
    pub struct Pcf {
        /// Taps along each side: 1, 3, 5, 7 or 9.
        width: u32 = 3,
        /// Texels from one tap to the next, from 0 to 16.
        spacing: f64 = 1.0,
        /// Where the taps are.
        pattern: Pattern = Pattern::Square,
        /// How each is compared.
        comparison: Comparison = Comparison::Bilinear,
    }
}

choice! {
    /// Where the taps of [`Pcf`] are.
    #[derive(Clone, Copy)]
    pub enum Pattern {
        /// In rows and columns.
        Square,
        /// Only at that square's four corners.
        Corners,
        /// As many, over a disc that is rotated for each pixel.
        Disc,
    }
}

choice! {
    /// How a tap of [`Pcf`] is compared.
    #[derive(Clone, Copy)]
    pub enum Comparison {
        /// With one unfiltered depth, in the shader.
        Nearest,
        /// With four, in the shader, weighted by distance.
        Bilinear,
        /// The same by a comparison sampler. The automatic bias is then larger on slopes.
        Hardware,
    }
}

impl Pcf {
    pub(super) const HARD: Self =
        Self { width: 1, spacing: 0.0, pattern: Pattern::Square, comparison: Comparison::Nearest };

    pub(super) fn recipe(&self) -> Result<Recipe, Error> {
        let Self { width, spacing, pattern, comparison } = *self;
        odd("width", width, 9)?;
        between("spacing", spacing, 0.0..=16.0)?;
        let (tap, reads): (&[&str], _) = match comparison {
            Comparison::Nearest => (&[TAPS_WGSL, include_str!("nearest.wgsl")], Reads::Heights),
            Comparison::Bilinear => (&[TAPS_WGSL, BILINEAR_WGSL], Reads::Heights),
            Comparison::Hardware => (&[include_str!("hardware.wgsl")], Reads::Comparisons),
        };
        let taps: &[&str] = match pattern {
            Pattern::Square if spacing == 1.0 && comparison != Comparison::Hardware => {
                &[include_str!("dense.wgsl")]
            }
            Pattern::Square => &[include_str!("square.wgsl")],
            Pattern::Corners => &[include_str!("corners.wgsl")],
            Pattern::Disc => &[SPIRAL_WGSL, include_str!("disc.wgsl")],
        };
        let constants = format!("const SCIARA_PCF_WIDTH = {width}i;\n");
        let spans = if pattern == Pattern::Disc { width } else { width - 1 };
        let reach = f64::from(spans) * spacing / 2.0 + 1.5;
        Ok(Recipe {
            wgsl: [&[&constants[..]], tap, taps].concat().join("\n"),
            tuning: [spacing, 0.0, 0.0, 0.0],
            reach,
            least_reach: reach + 0.5,
            reads,
        })
    }
}
