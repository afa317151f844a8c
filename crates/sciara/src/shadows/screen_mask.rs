//! The suns' mask, for deferred hosts that read it themselves.

use super::Shadows;
use crate::{Error, ViewId};

/// Reading the screen mask.
impl Shadows {
    /// WGSL that reads [`Self::screen_mask`]. It has no bindings, and may go beside [`Self::wgsl`].
    ///
    /// ```wgsl
    /// fn sciara_screen_visibility(mask: texture_2d_array<u32>, sun: u32, pixel: vec2u) -> f32
    /// ```
    ///
    /// `sun` is a sun's [`LightId::index`](crate::LightId::index), and `pixel` counts from the
    /// viewport's top left corner. It returns the share of that sun which nothing blocks, from 0
    /// to 1. That leaves the light's strength to you, and surfaces that face away from it.
    ///
    /// It is negative where the mask has no answer: on the background, for a sun with no casters,
    /// where triangles meet inside a multisampled pixel, and where the depth is too coarse, as 16-bit
    /// and distant standard depths are.
    pub const SCREEN_MASK_WGSL: &'static str = include_str!("screen_mask.wgsl");

    /// The suns' shadows at each pixel of the depth buffer: an `R32Uint` 2D array of the viewport's
    /// size, with a layer for each sun. Ask after each [`Self::render`], which may replace it.
    ///
    /// It is `None` where it would not be the suns' whole shadow. It needs a sun, pages with the soft
    /// filter, a depth buffer with one sample or four, no refinement and no translucent mesh.
    /// `sciara_visibility` needs none of that, and reads this mask whenever it can.
    pub fn screen_mask(&self, view: ViewId) -> Result<Option<&wgpu::TextureView>, Error> {
        self.bind_group(view)?;
        let is_whole = !self.technique.refinement.is_any();
        // A mask of one pixel only fills the binding.
        Ok(self.views.get(view)?.sun_mask().filter(|mask| is_whole && mask.texture().width() > 1))
    }
}
