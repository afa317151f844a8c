//! The part of a `StandardMaterial` that its shadow depends on.

use bevy::math::Affine2;
use bevy::mesh::UvChannel;
use bevy::prelude::*;
use sciara::Faces;
use wgpu::Face;

/// The alpha under which Bevy's own shadows let blended materials through.
const BLEND_CUTOFF: f32 = 0.05;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Look {
    pub faces: Faces,
    pub cut: Option<Cut>,
    /// Whether it is so clear that it casts nothing.
    pub is_clear: bool,
}

/// Holes, by a texture's alpha. Its numbers are held as bits, so that it can be a key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cut {
    pub image: AssetId<Image>,
    pub has_second_uvs: bool,
    uv_transform: [u32; 6],
    cutoff: u32,
}

impl Look {
    pub fn of(material: &StandardMaterial) -> Self {
        let faces = match material.cull_mode {
            None => Faces::Both,
            Some(Face::Back) => Faces::Front,
            Some(Face::Front) => Faces::Back,
        };
        let cutoff = match material.alpha_mode {
            AlphaMode::Opaque | AlphaMode::Multiply => 0.0,
            AlphaMode::Mask(cutoff) => cutoff,
            AlphaMode::AlphaToCoverage => 0.5,
            AlphaMode::Blend | AlphaMode::Premultiplied | AlphaMode::Add => BLEND_CUTOFF,
        };
        let alpha = material.base_color.alpha();
        let cut = material.base_color_texture.as_ref().filter(|_| cutoff > 0.0).map(|image| Cut {
            image: image.id(),
            has_second_uvs: material.base_color_channel == UvChannel::Uv1,
            uv_transform: material.uv_transform.to_cols_array().map(f32::to_bits),
            cutoff: (cutoff / alpha).to_bits(),
        });
        Self { faces, cut, is_clear: cutoff > 0.0 && alpha < cutoff }
    }
}

impl Cut {
    pub fn uv_transform(&self) -> Affine2 {
        Affine2::from_cols_array(&self.uv_transform.map(f32::from_bits))
    }

    pub fn cutoff(&self) -> f32 {
        f32::from_bits(self.cutoff)
    }
}
