//! Textures, and how the CPU reads them.

use std::sync::LazyLock;

use glam::{Vec2, Vec4};
use image::RgbaImage;

/// What a texture coordinate outside 0..1 means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The image tiles.
    #[default]
    Repeat,
    /// The image tiles, every other copy mirrored.
    Mirror,
    /// The edge continues.
    Clamp,
}

/// An image and how it wraps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Texture {
    /// An index into [`Scene::images`](crate::Scene::images).
    pub image: usize,
    /// Across and down.
    pub wrap: [Wrap; 2],
}

impl Wrap {
    fn inside(self, index: i64, size: u32) -> u32 {
        let size = i64::from(size);
        let inside = match self {
            Self::Repeat => index.rem_euclid(size),
            Self::Clamp => index.clamp(0, size - 1),
            Self::Mirror => index.rem_euclid(2 * size).min((-1 - index).rem_euclid(2 * size)),
        };
        inside as u32
    }
}

impl Texture {
    /// Its linear channels at `uv`, filtered bilinearly.
    pub fn data_at(self, images: &[RgbaImage], uv: Vec2) -> Vec4 {
        self.bilinear(images, uv, |bytes| Vec4::from(bytes.map(f32::from)) / 255.0)
    }

    /// Its colour and alpha at `uv`. Texels are decoded from sRGB and then filtered, as on a GPU.
    pub fn color_at(self, images: &[RgbaImage], uv: Vec2) -> Vec4 {
        self.bilinear(images, uv, |[red, green, blue, alpha]| {
            let [red, green, blue] = [red, green, blue].map(linear_from_srgb);
            Vec4::new(red, green, blue, f32::from(alpha) / 255.0)
        })
    }

    fn bilinear(self, images: &[RgbaImage], uv: Vec2, decode: impl Fn([u8; 4]) -> Vec4) -> Vec4 {
        let image = &images[self.image];
        let at = uv * Vec2::new(image.width() as f32, image.height() as f32) - 0.5;
        let (low, along) = (at.floor().as_ivec2(), at - at.floor());
        let texel = |right: i64, down: i64| {
            let x = self.wrap[0].inside(i64::from(low.x) + right, image.width());
            let y = self.wrap[1].inside(i64::from(low.y) + down, image.height());
            decode(image[(x, y)].0)
        };
        // In this form, equal texels give exactly their value.
        let mix = |from: Vec4, to: Vec4, share: f32| from + (to - from) * share;
        let row = |down| mix(texel(0, down), texel(1, down), along.x);
        mix(row(0), row(1), along.y)
    }
}

/// Decodes one channel of an sRGB colour.
pub fn linear_from_srgb(byte: u8) -> f32 {
    static TABLE: LazyLock<[f32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|byte| match byte as f32 / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        })
    });
    TABLE[usize::from(byte)]
}

/// Encodes one channel of a linear colour, clamped to 0..1.
pub fn srgb_from_linear(linear: f32) -> u8 {
    let encoded =
        if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
    (encoded * 255.0).round() as u8
}
