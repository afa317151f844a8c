//! What a surface does to a ray that crosses it.

use glam::{Vec2, Vec3, Vec4};
use image::RgbaImage;
use sciara_scene::{AlphaMode, Mesh, Texture};

/// A point of a triangle, by its barycentric `weights` among `corners`.
pub struct Crossing<'a> {
    pub mesh: &'a Mesh,
    pub images: &'a [RgbaImage],
    pub corners: [usize; 3],
    pub weights: Vec3,
}

impl Crossing<'_> {
    /// Whether a camera sees a surface here.
    pub fn is_solid(&self) -> bool {
        self.mesh.material.alpha.cutoff().is_none_or(|cutoff| self.base_color().w >= cutoff)
    }

    /// The share of each channel that gets through, by the rule of [`sciara_scene::Material`].
    pub fn passes(&self) -> Vec3 {
        let material = &self.mesh.material;
        if !material.is_translucent() {
            return Vec3::splat(f32::from(!self.is_solid()));
        }
        let color = self.base_color();
        let cover = match material.alpha {
            AlphaMode::Opaque => 1.0,
            AlphaMode::Mask(cutoff) => f32::from(color.w >= cutoff),
            AlphaMode::Blend => color.w.clamp(0.0, 1.0),
        };
        let data = |texture: Option<Texture>| {
            texture.map_or(Vec4::ONE, |it| it.data_at(self.images, self.uv()))
        };
        let transmission = material.transmission * data(material.transmission_texture).x;
        let metallic = material.metallic * data(material.metallic_roughness_texture).z;
        1.0 - cover + cover * (transmission * (1.0 - metallic) * color.truncate()).saturate()
    }

    fn base_color(&self) -> Vec4 {
        let Mesh { material, colors, .. } = self.mesh;
        let mut color = Vec4::from(material.base_color);
        if !colors.is_empty() {
            // In this form, equal corners give exactly their value.
            let [a, b, c] = self.corners.map(|corner| Vec4::from(colors[corner]));
            color *= a + (b - a) * self.weights.y + (c - a) * self.weights.z;
        }
        color
            * material
                .base_color_texture
                .map_or(Vec4::ONE, |it| it.color_at(self.images, self.uv()))
    }

    fn uv(&self) -> Vec2 {
        let uv = |corner: usize| self.mesh.uvs.get(corner).map_or(Vec2::ZERO, |&uv| uv.into());
        let [a, b, c] = self.corners.map(uv);
        a * self.weights.x + b * self.weights.y + c * self.weights.z
    }
}
