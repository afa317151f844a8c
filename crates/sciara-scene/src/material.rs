//! The part of glTF's metallic-roughness material that the tools use.

use crate::Texture;

/// What alpha does. Alpha is the product of the factor's, the vertex colour's and the texture's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AlphaMode {
    /// Nothing.
    #[default]
    Opaque,
    /// The surface is absent where alpha is below this cutoff.
    Mask(f32),
    /// The surface is see-through.
    Blend,
}

impl AlphaMode {
    /// The alpha below which the surface counts as absent, where it must be there or not.
    pub fn cutoff(self) -> Option<f32> {
        match self {
            Self::Opaque => None,
            Self::Mask(cutoff) => Some(cutoff),
            Self::Blend => Some(0.5),
        }
    }
}

/// A surface's look. Colours are linear.
///
/// Of the light that meets it, `1 − a + a × transmission × (1 − metallic) × base colour` passes, in
/// each channel and without bending. `a` is 1 if it is opaque, 0 or 1 if it is a mask, and its alpha
/// if it blends.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// Multiplies the vertex colour and the texture.
    pub base_color: [f32; 4],
    /// sRGB colour and linear alpha.
    pub base_color_texture: Option<Texture>,
    /// 0 for a dielectric, 1 for a metal.
    pub metallic: f32,
    /// Perceptual roughness, 0..1.
    pub roughness: f32,
    /// Green multiplies roughness, and blue metallic.
    pub metallic_roughness_texture: Option<Texture>,
    /// How much light its dielectric part lets through, 0..1, as in `KHR_materials_transmission`.
    pub transmission: f32,
    /// Red multiplies transmission.
    pub transmission_texture: Option<Texture>,
    /// What alpha does.
    pub alpha: AlphaMode,
}

impl Material {
    /// Whether light can partly pass it.
    pub fn is_translucent(&self) -> bool {
        self.alpha == AlphaMode::Blend || self.transmits()
    }

    /// Whether light can pass where it is solid. A texture may make parts of a metal dielectric.
    pub(crate) fn transmits(&self) -> bool {
        self.transmission > 0.0
            && (self.metallic < 1.0 || self.metallic_roughness_texture.is_some())
    }

    /// The textures of colour, of metal and roughness, and of transmission.
    pub(crate) fn textures_mut(&mut self) -> [&mut Option<Texture>; 3] {
        [
            &mut self.base_color_texture,
            &mut self.metallic_roughness_texture,
            &mut self.transmission_texture,
        ]
    }
}

impl Default for Material {
    /// White and matte.
    fn default() -> Self {
        Self {
            base_color: [1.0; 4],
            base_color_texture: None,
            metallic: 0.0,
            roughness: 0.9,
            metallic_roughness_texture: None,
            transmission: 0.0,
            transmission_texture: None,
            alpha: AlphaMode::Opaque,
        }
    }
}
