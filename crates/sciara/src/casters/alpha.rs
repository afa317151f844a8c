//! Images for cutout and translucent casters, packed so that one load gives a bilinear sample.

use wgpu::AddressMode;

use super::heap::Word;
use crate::Error;
use crate::error::require;

/// The longest side of an alpha image.
const MAX_SIDE: u32 = 16384;
const HEADER_WORDS: usize = 2;

/// The alpha channel of a texture, row by row from the top left, where uv is (0, 0).
///
/// It is sampled bilinearly at full size, so a cutout keeps its coverage at any distance.
#[derive(Clone, Copy, Debug)]
pub struct AlphaImage<'a> {
    /// Width and height in texels, from 1 to 16,384.
    pub size: [u32; 2],
    /// One byte for each texel; 255 is opaque.
    pub alpha: &'a [u8],
    /// Across and down. A border counts as clamping to the edge.
    pub wrap: [AddressMode; 2],
}

/// A texture for [`Translucency`](crate::Translucency), laid out and sampled as an [`AlphaImage`] is.
#[derive(Clone, Copy, Debug)]
pub struct ColorImage<'a> {
    /// Width and height in texels, from 1 to 16,384.
    pub size: [u32; 2],
    /// For each texel, its colour in sRGB and then its alpha.
    pub rgba: &'a [[u8; 4]],
    /// Across and down.
    pub wrap: [AddressMode; 2],
}

impl ColorImage<'_> {
    /// Its alpha, as an alpha image whose header leads to the blocks of its linear red, green and blue.
    pub(super) fn pack(&self) -> Result<Vec<Word>, Error> {
        let linear: [u8; 256] = std::array::from_fn(|level| {
            let encoded = level as f32 / 255.0;
            let curve = ((encoded + 0.055) / 1.055).powf(2.4);
            (255.0 * if encoded <= 0.04045 { encoded / 12.92 } else { curve }).round() as u8
        });
        let plane = |channel: &dyn Fn(&[u8; 4]) -> u8| {
            let alpha = &Vec::from_iter(self.rgba.iter().map(channel));
            AlphaImage { size: self.size, alpha, wrap: self.wrap }.pack()
        };
        let mut words = plane(&|texel| texel[3])?;
        words[1][0] = (words.len() - HEADER_WORDS) as u32;
        for channel in 0..3 {
            words.extend(&plane(&|texel| linear[usize::from(texel[channel])])?[HEADER_WORDS..]);
        }
        Ok(words)
    }
}

impl AlphaImage<'_> {
    pub(super) const OPAQUE: AlphaImage<'static> =
        AlphaImage { size: [1; 2], alpha: &[255], wrap: [AddressMode::ClampToEdge; 2] };

    /// A header, then blocks of 4 × 4 texels that overlap by one, as `alpha.wgsl` reads them.
    pub(super) fn pack(&self) -> Result<Vec<Word>, Error> {
        let [width, height] = self.size;
        let sized = self.size.iter().all(|side| (1..=MAX_SIDE).contains(side));
        require(sized, "the image's size", self.size, format_args!("from 1 to {MAX_SIDE}"))?;
        require(
            self.alpha.len() == (width * height) as usize,
            "the image's length",
            self.alpha.len(),
            format_args!("{width} × {height}, one item for each texel"),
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
        let header: [Word; HEADER_WORDS] = [[width, height, wrap_x, wrap_y], [0; 4]];
        Ok(header.into_iter().chain(blocks).collect())
    }
}
