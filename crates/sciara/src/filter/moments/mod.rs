//! Filters that store functions of depth, so that the map itself can be blurred and mipmapped, and
//! a lookup costs the same at any softness.
//!
//! Each defines `sciara_warp`, from a depth to what is stored, and `sciara_solve`, from a blur of
//! that to visibility. Depths run from −1, at a box's near side, to 1.

mod blur;
mod kinds;

pub(crate) use blur::MomentMaps;
#[cfg(test)]
pub(crate) use blur::{BLUR, BLUR_BLOCK, STIR};
pub use kinds::{Esm, Evsm, Msm, Vsm};
use wgpu::{TextureFormat, TextureSampleType};

use super::{Reads, Recipe};
use crate::Error;
use crate::error::{odd, require};
use crate::settings::settings;

/// `sciara_depth` for a sun, and for a lamp. One must go with a recipe's WGSL, or with its prelude.
pub(crate) const SUN_DEPTH_WGSL: &str = include_str!("sun_depth.wgsl");
pub(crate) const LAMP_DEPTH_WGSL: &str = include_str!("lamp_depth.wgsl");
/// The last has a texel for each tile, and so is whole wherever a map has scrolled to.
const MIP_LEVELS: u32 = 4;

settings! {
    /// How a map of moments is made.
    #[derive(Copy)]
    pub struct MomentMap {
        /// Texels across the blur, which is separable and tent-shaped. Odd, from 1 to 33.
        blur_width: u32 = 5,
        /// Whether it has mipmaps, which keep distant shadows from aliasing.
        mipmaps: bool = true,
        /// Depth samples for each texel: 1, or 4 for MSAA.
        samples: u32 = 1,
        /// Bits for each moment: 32 or 16. With 16 there is more bleeding. It halves the memory of
        /// EVSM4 and MSM, doubles that of ESM, and lets any device's samplers filter all but MSM.
        bits: u32 = 32,
    }
}

/// What the pipeline needs to make a filter's moments.
#[derive(PartialEq)]
pub(crate) struct Moments {
    prelude: String,
    pub format: TextureFormat,
    pub sample_type: TextureSampleType,
    pub mip_levels: u32,
    pub samples_across: u32,
}

impl Moments {
    /// What `blur.wgsl` needs before it, after some `others`.
    pub fn prelude_for(&self, samples_across: u32, others: &[&str]) -> String {
        format!("{}const SAMPLES_ACROSS = {samples_across}i;\n{}", others.concat(), self.prelude)
    }

    /// Whether a sampler can filter them. If not, the shader does.
    pub fn is_filterable(&self) -> bool {
        self.sample_type == TextureSampleType::Float { filterable: true }
    }

    pub fn texel_bytes(&self) -> f64 {
        let mips: f64 = (0..self.mip_levels).map(|level| 0.25f64.powi(level as i32)).sum();
        f64::from(self.format.block_copy_size(None).unwrap_or(0)) * mips
    }
}

impl MomentMap {
    fn is_half(&self) -> bool {
        self.bits == 16
    }

    /// `formats` are for 32 bits and for 16, and `wgsl` is the filter's own.
    fn recipe(
        &self,
        features: wgpu::Features,
        formats: [TextureFormat; 2],
        wgsl: &str,
        tuning: [f64; 3],
    ) -> Result<Recipe, Error> {
        let Self { blur_width, mipmaps, samples, bits } = *self;
        odd("map.blur_width", blur_width, 33)?;
        require(matches!(samples, 1 | 4), "map.samples", samples, "1 or 4")?;
        require(matches!(bits, 16 | 32), "map.bits", bits, "32 or 16")?;

        let format = formats[usize::from(self.is_half())];
        let sample_type = format.sample_type(None, Some(features)).unwrap_or_default();
        let texels = match format {
            TextureFormat::Rgba16Uint => include_str!("fixed.wgsl"),
            _ => include_str!("float.wgsl"),
        };
        let (mip_levels, samples_across) = (if mipmaps { MIP_LEVELS } else { 1 }, samples.isqrt());
        let shared = [texels, wgsl].join("\n");
        let prelude = format!(
            "const BLUR_RADIUS = {}i;\n\
             alias MomentTexture = texture_storage_2d_array<{}, write>;\n{shared}\n{}",
            blur_width / 2,
            format!("{format:?}").to_lowercase(),
            if mipmaps { include_str!("mips.wgsl") } else { include_str!("no_mips.wgsl") },
        );
        let moments = Moments { prelude, format, sample_type, mip_levels, samples_across };
        let read = if moments.is_filterable() {
            include_str!("sample.wgsl")
        } else {
            include_str!("load.wgsl")
        };
        let last_mip = format!("const SCIARA_LAST_MIP = {}f;\n", mip_levels - 1);
        let radius = f64::from(blur_width / 2);
        Ok(Recipe {
            wgsl: [&last_mip, &shared, read, include_str!("filter.wgsl")].join("\n"),
            tuning: [tuning[0], tuning[1], tuning[2], radius],
            reach: radius + 1.5 * f64::from(1 << (mip_levels - 1)),
            least_reach: radius + 2.5,
            reads: Reads::Moments(moments),
        })
    }
}
