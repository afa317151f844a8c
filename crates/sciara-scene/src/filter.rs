//! A translucent material as one colour filter, which is the form that the library takes.

use std::borrow::Cow;

use glam::{UVec2, Vec3, Vec4};
use image::{Rgba, RgbaImage};

use crate::{AlphaMode, Material, Wrap, srgb_from_linear};

/// With `rgb` and `a` the product of the factor, the vertex colour and the image, `1 − a + a × rgb`
/// of the light passes.
#[derive(Clone, Debug, PartialEq)]
pub struct Filter<'a> {
    /// Linear colour, and alpha.
    pub factor: [f32; 4],
    /// sRGB colour and linear alpha, and how it wraps. A borrowed one is the base colour's texture.
    pub image: Option<(Cow<'a, RgbaImage>, [Wrap; 2])>,
    /// If not, the vertices' alpha must be taken as 1. The factor's and the image's already are.
    pub uses_alpha: bool,
    /// For a mask: `a` is 0 below this, and otherwise 1.
    pub cutoff: Option<f32>,
}

impl Material {
    /// What it does to light, or `None` unless it [is translucent](Self::is_translucent).
    pub fn filter<'a>(&self, images: &'a [RgbaImage]) -> Option<Filter<'a>> {
        if !self.is_translucent() {
            return None;
        }
        let uses_alpha = self.alpha != AlphaMode::Opaque;
        let color = self.base_color_texture;
        let metal =
            self.metallic_roughness_texture.filter(|_| self.transmits() && self.metallic > 0.0);
        let glass = self.transmission_texture.filter(|_| self.transmits());
        let dielectric = if metal.is_some() { 1.0 } else { 1.0 - self.metallic };
        let tint = Vec3::from_slice(&self.base_color) * self.transmission * dielectric;
        let factor = tint.extend(if uses_alpha { self.base_color[3] } else { 1.0 });

        let textures = [color, metal, glass].into_iter().flatten();
        let sizes = textures.clone().map(|it| UVec2::from(images[it.image].dimensions()));
        let size = sizes.fold(UVec2::ONE, UVec2::max);
        let baked = |x, y| {
            let uv = (UVec2::new(x, y).as_vec2() + 0.5) / size.as_vec2();
            let color = color.map_or(Vec4::ONE, |it| it.color_at(images, uv));
            let metallic = metal.map_or(0.0, |it| self.metallic * it.data_at(images, uv).z);
            let transmission = glass.map_or(1.0, |it| it.data_at(images, uv).x);
            let tint = color.truncate() * transmission * (1.0 - metallic);
            let [red, green, blue] = tint.to_array().map(srgb_from_linear);
            Rgba([red, green, blue, if uses_alpha { (color.w * 255.0).round() as u8 } else { 255 }])
        };
        let image = textures.clone().next().map(|first| {
            let image = &images[first.image];
            let is_ready = metal.or(glass).is_none()
                && (uses_alpha || image.pixels().all(|texel| texel[3] == 255));
            let bake = || Cow::Owned(RgbaImage::from_fn(size.x, size.y, baked));
            (if is_ready { Cow::Borrowed(image) } else { bake() }, first.wrap)
        });
        let cutoff = self.alpha.cutoff().filter(|_| self.alpha != AlphaMode::Blend);
        Some(Filter { factor: factor.saturate().into(), image, uses_alpha, cutoff })
    }
}
