//! The settings of each moment filter. Its `tuning` is the bleed cut, two numbers of its own, and
//! the blur's radius.

use wgpu::Features;
use wgpu::TextureFormat::{R32Float, Rg32Float, Rgba16Float, Rgba16Uint, Rgba32Float};

use super::MomentMap;
use crate::Error;
use crate::error::{between, require};
use crate::filter::Recipe;
use crate::settings::settings;

const CHEBYSHEV_WGSL: &str = include_str!("chebyshev.wgsl");

settings! {
    /// Depth and its square, and Chebyshev's bound (Donnelly and Lauritzen 2006).
    #[derive(Copy)]
    pub struct Vsm {
        /// The least variance, for depths from −1 to 1. More hides rounding, and leaks at contact.
        /// With 16 bits it is at least 0.001.
        least_variance: f64 = 1e-6,
        /// Visibility below this becomes 0, which hides bleeding. From 0 to 0.99.
        bleed_cut: f64 = 0.3,
        /// How the map is made.
        map: MomentMap = MomentMap::default(),
    }
}

settings! {
    /// The exponential of depth (Annen et al. 2008, Salvi 2008).
    #[derive(Copy)]
    pub struct Esm {
        /// For depths from 0 to 1. More leaks less, and at most 88 fits 32 bits, or 11 fits 16.
        exponent: f64 = 40.0,
        /// Visibility below this becomes 0, which hides leaks. From 0 to 0.99.
        bleed_cut: f64 = 0.0,
        /// How the map is made.
        map: MomentMap = MomentMap::default(),
    }
}

settings! {
    /// Variance of the exponential of depth (Lauritzen and McCool 2008).
    #[derive(Copy)]
    pub struct Evsm {
        /// For depths from −1 to 1. More bleeds less, and at most 42 fits 32 bits, or 5.54 fits 16.
        exponent: f64 = 30.0,
        /// Sets the least variance: this spread of depths is warped like the depth, and squared.
        least_variance: f64 = 2e-5,
        /// Visibility below this becomes 0, which hides bleeding. From 0 to 0.99.
        bleed_cut: f64 = 0.0,
        /// How the map is made.
        map: MomentMap = MomentMap::default(),
    }
}

settings! {
    /// Four powers of depth (Peters and Klein 2015).
    #[derive(Copy)]
    pub struct Msm {
        /// How much of a fixed spread of depths is mixed in, to hide rounding. More bleeds more.
        /// Left out, it is 3e-6 with 32 bits and 3e-5 with 16.
        #[cfg_attr(feature = "schema", schemars(example = 3e-6))]
        moment_bias: Option<f64> = None,
        /// Visibility below this becomes 0, which hides bleeding. From 0 to 0.99.
        bleed_cut: f64 = 0.0,
        /// How the map is made.
        map: MomentMap = MomentMap::default(),
    }
}

fn cut(bleed_cut: f64) -> Result<f64, Error> {
    between("bleed_cut", bleed_cut, 0.0..=0.99).map(|()| bleed_cut)
}

/// `most` is what 32 bits hold, and what 16 do.
fn exponent(found: f64, most: [f64; 2], map: &MomentMap) -> Result<f64, Error> {
    let most = most[usize::from(map.is_half())];
    let allowed = format_args!("above 0 and at most {most}, or it overflows {} bits", map.bits);
    require(found > 0.0 && found <= most, "exponent", found, allowed).map(|()| found)
}

impl Vsm {
    pub(in crate::filter) fn recipe(&self, features: Features) -> Result<Recipe, Error> {
        between("least_variance", self.least_variance, 0.0..=1.0)?;
        let least = self.least_variance.max(if self.map.is_half() { 1e-3 } else { 0.0 });
        let wgsl = [CHEBYSHEV_WGSL, include_str!("vsm.wgsl")].join("\n");
        self.map.recipe(
            features,
            [Rg32Float, Rgba16Float],
            &wgsl,
            [cut(self.bleed_cut)?, least, 0.0],
        )
    }
}

impl Esm {
    pub(in crate::filter) fn recipe(&self, features: Features) -> Result<Recipe, Error> {
        let tuning = [cut(self.bleed_cut)?, exponent(self.exponent, [88.0, 11.0], &self.map)?, 0.0];
        self.map.recipe(features, [R32Float, Rgba16Float], include_str!("esm.wgsl"), tuning)
    }
}

impl Evsm {
    pub(in crate::filter) fn recipe(
        &self,
        features: Features,
        both: bool,
    ) -> Result<Recipe, Error> {
        between("least_variance", self.least_variance, 0.0..=1.0)?;
        let exponent = exponent(self.exponent, [42.0, 5.54], &self.map)?;
        let warps = format!("const SCIARA_BOTH_WARPS = {both};\n");
        let wgsl = [&warps, CHEBYSHEV_WGSL, include_str!("evsm.wgsl")].join("\n");
        let formats = [if both { Rgba32Float } else { Rg32Float }, Rgba16Float];
        self.map.recipe(
            features,
            formats,
            &wgsl,
            [cut(self.bleed_cut)?, self.least_variance, exponent],
        )
    }
}

impl Msm {
    pub(in crate::filter) fn recipe(&self, features: Features) -> Result<Recipe, Error> {
        let bias = self.moment_bias.unwrap_or(if self.map.is_half() { 3e-5 } else { 3e-6 });
        between("moment_bias", bias, 0.0..=0.1)?;
        // Half floats have too few digits for it.
        let formats = [Rgba32Float, Rgba16Uint];
        self.map.recipe(
            features,
            formats,
            include_str!("msm.wgsl"),
            [cut(self.bleed_cut)?, bias, 0.0],
        )
    }
}
