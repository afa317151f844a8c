//! Alpha images for cutout casters, packed so that one load gives a bilinear sample.

use wgpu::AddressMode;

use super::heap::Word;
use crate::Error;
use crate::error::require;

/// The longest side of an alpha image.
const MAX_SIDE: u32 = 16384;

/// The alpha channel of a texture, row by row from the top left, where uv is (0, 0).
///
/// It is sampled bilinearly at full size, so a cutout keeps its coverage at any distance.
#[derive(Clone, Copy, Debug)]
pub struct AlphaImage<'a> {
    /// Width and height, from 1 to 16,384.
    pub size: [u32; 2],
    /// One byte for each texel; 255 is opaque.
    pub alpha: &'a [u8],
    /// Across and down. A border counts as clamping to the edge.
    pub wrap: [AddressMode; 2],
}

impl AlphaImage<'_> {
    pub(super) const OPAQUE: AlphaImage<'static> =
        AlphaImage { size: [1; 2], alpha: &[255], wrap: [AddressMode::ClampToEdge; 2] };

    /// A header, then blocks of 4 × 4 texels that overlap by one, as `alpha.wgsl` reads them.
    pub(super) fn pack(&self) -> Result<Vec<Word>, Error> {
        let [width, height] = self.size;
        let sized = self.size.iter().all(|side| (1..=MAX_SIDE).contains(side));
        require(sized, "the alpha image's size", self.size, format_args!("from 1 to {MAX_SIDE}"))?;
        require(
            self.alpha.len() == (width * height) as usize,
            "the alpha image's length",
            self.alpha.len(),
            format_args!("{width} × {height}, one byte for each texel"),
        )?;

        // Blocks start one texel before the image, for samples that straddle its edge.
        let texel = |axis: usize, padded: u32| match self.wrap[axis] {
            AddressMode::Repeat => (padded + self.size[axis] - 1) % self.size[axis],
            _ => padded.clamp(1, self.size[axis]) - 1,
        };
        let block = |x: u32, y: u32| {
            let columns = [0, 1, 2, 3].map(|column| texel(0, 3 * x + column) as usize);
            [0, 1, 2, 3].map(|row| {
                let row = &self.alpha[(texel(1, 3 * y + row) * width) as usize..];
                u32::from_le_bytes(columns.map(|column| row[column]))
            })
        };
        let [wrap_x, wrap_y] = self.wrap.map(|mode| match mode {
            AddressMode::Repeat => 1,
            AddressMode::MirrorRepeat => 2,
            _ => 0,
        });
        let blocks = (0..=height / 3).flat_map(|y| (0..=width / 3).map(move |x| block(x, y)));
        Ok([[width, height, wrap_x, wrap_y]].into_iter().chain(blocks).collect())
    }
}
