//! Reads materials.

use glam::{Affine2, Vec2};

use super::{Fallible, item, schema};
use crate::{AlphaMode, Material, Texture, Wrap};

/// Where a material's texture coordinates come from.
#[derive(Clone, Copy, PartialEq)]
pub struct UvSource {
    pub set: u32,
    pub transform: Affine2,
}

impl UvSource {
    fn of(usage: &schema::TextureUse) -> Self {
        let transform = &usage.extensions.transform;
        Self {
            set: transform.tex_coord.unwrap_or(usage.tex_coord),
            transform: Affine2::from_scale_angle_translation(
                transform.scale.map_or(Vec2::ONE, Vec2::from),
                -transform.rotation,
                transform.offset.into(),
            ),
        }
    }
}

/// A material whose textures point to the file's images, and not yet to the scene's.
pub fn read(root: &schema::Root, index: Option<usize>) -> Fallible<(Material, Option<UvSource>)> {
    let Some(index) = index else { return Ok((Material::default(), None)) };
    let source = item(&root.materials, index, "material")?;
    let pbr = &source.pbr_metallic_roughness;
    let mut material = Material {
        alpha: match source.alpha_mode {
            schema::AlphaMode::Opaque => AlphaMode::Opaque,
            schema::AlphaMode::Mask => AlphaMode::Mask(source.alpha_cutoff.unwrap_or(0.5)),
            schema::AlphaMode::Blend => AlphaMode::Blend,
        },
        ..Material::default()
    };
    let (factor, [color, metal]) = match &source.extensions.specular_glossiness {
        Some(old) => (old.diffuse_factor, [&old.diffuse_texture, &None]),
        None => {
            material.metallic = pbr.metallic_factor.unwrap_or(1.0);
            material.roughness = pbr.roughness_factor.unwrap_or(1.0);
            (pbr.base_color_factor, [&pbr.base_color_texture, &pbr.metallic_roughness_texture])
        }
    };
    material.base_color = factor.unwrap_or([1.0; 4]);
    let glass = &source.extensions.transmission;
    material.transmission = glass.transmission_factor.clamp(0.0, 1.0);
    let uses = [color, metal, &glass.transmission_texture];
    // A mesh has one set of coordinates, and colour, which carries alpha, has first call on it.
    let uvs = uses.into_iter().flatten().next().map(UvSource::of);
    for (slot, usage) in material.textures_mut().into_iter().zip(uses) {
        if let Some(usage) = usage.as_ref().filter(|&usage| Some(UvSource::of(usage)) == uvs) {
            *slot = texture(root, usage.index)?;
        }
    }
    Ok((material, uvs))
}

fn texture(root: &schema::Root, index: usize) -> Fallible<Option<Texture>> {
    let texture = item(&root.textures, index, "texture")?;
    let newer = [&texture.extensions.webp, &texture.extensions.basis].into_iter().flatten();
    let Some(image) = newer.filter_map(|it| it.source).chain(texture.source).next() else {
        return Ok(None);
    };
    item(&root.images, image, "image")?;
    let sampler = texture.sampler.map(|at| item(&root.samplers, at, "sampler"));
    let modes = sampler.transpose()?.map_or([0; 2], |sampler| [sampler.wrap_s, sampler.wrap_t]);
    let wrap = modes.map(|mode| match mode {
        33071 => Wrap::Clamp,
        33648 => Wrap::Mirror,
        _ => Wrap::Repeat,
    });
    Ok(Some(Texture { image, wrap }))
}
