//! Casters that tint and dim the light. No map holds them: rays find them, whatever the layout.

use glam::{Vec3, Vec4};

use super::heap::Word;
use super::mesh::check_attribute;
use crate::error::require;
use crate::{Error, ImageId};

/// Set beside a vertex's colour if its alpha is to be cut.
pub const CUTS: u32 = 1 << 30;

/// Glass, smoke or any blended surface. With the product of its three sources as (r, g, b, a), it
/// lets through 1 − a + a × (r, g, b) of the light, each time that a ray crosses a triangle.
///
/// ```
/// # use sciara::Translucency;
/// let red_glass = Translucency { factor: [0.9, 0.1, 0.1, 1.0], ..Default::default() };
/// let smoke = Translucency { factor: [0.0, 0.0, 0.0, 0.3], ..Default::default() };
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Translucency<'a> {
    /// A colour or an alpha image, and a texture coordinate for each vertex.
    pub image: Option<(ImageId, &'a [[f32; 2]])>,
    /// A linear colour and an alpha for each vertex.
    pub vertex_colors: Option<&'a [[f32; 4]]>,
    /// The same for the whole mesh. The default is all 1s, which is clear glass.
    pub factor: [f32; 4],
    /// If there is one, alpha counts as 0 below it and otherwise as 1.
    pub cutoff: Option<f32>,
}

impl Default for Translucency<'_> {
    fn default() -> Self {
        Self { image: None, vertex_colors: None, factor: [1.0; 4], cutoff: None }
    }
}

impl Translucency<'_> {
    pub(super) fn check(&self, vertices: usize) -> Result<(), Error> {
        if let Some((_, uvs)) = self.image {
            check_attribute("uv", uvs, vertices)?;
        }
        if let Some(colors) = self.vertex_colors {
            check_attribute("vertex colour", colors, vertices)?;
        }
        let finite = self.factor.iter().chain(&self.cutoff).all(|number| number.is_finite());
        require(
            finite,
            "the translucency's factor and cutoff",
            (self.factor, self.cutoff),
            "finite",
        )
    }

    /// (u, v, alpha over any cutoff), then the colour in 10 bits each.
    pub(super) fn word(&self, vertex: usize) -> Word {
        let [u, v] = self.image.map_or([0.0; 2], |(_, uvs)| uvs[vertex]);
        let own = self.vertex_colors.map_or(Vec4::ONE, |colors| colors[vertex].into());
        let color = own * Vec4::from(self.factor);
        let alpha = color.w / self.cutoff.map_or(1.0, |cutoff| cutoff.max(1e-6));
        let levels = (color.truncate().clamp(Vec3::ZERO, Vec3::ONE) * 1023.0).round().as_uvec3();
        let packed = levels.x | levels.y << 10 | levels.z << 20 | self.cutoff.map_or(0, |_| CUTS);
        [u.to_bits(), v.to_bits(), alpha.to_bits(), packed]
    }
}
