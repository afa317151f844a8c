//! The part of glTF's metallic-roughness material that the tools use.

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
    /// The alpha below which the surface lets light through, if it ever does.
    pub fn cutoff(self) -> Option<f32> {
        match self {
            Self::Opaque => None,
            Self::Mask(cutoff) => Some(cutoff),
            Self::Blend => Some(0.5),
        }
    }
}

/// A surface's look. Colours are linear.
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
    /// What alpha does.
    pub alpha: AlphaMode,
}

impl Material {
    /// The colour's texture, then the other.
    pub(crate) fn textures_mut(&mut self) -> [&mut Option<Texture>; 2] {
        [&mut self.base_color_texture, &mut self.metallic_roughness_texture]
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
            alpha: AlphaMode::Opaque,
        }
    }
}
