//! Reads materials, and decodes each image that they use once.

use std::collections::HashMap;

use glam::{Affine2, Vec2};

use super::container::File;
use super::{Fallible, Loaded, item, schema};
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

/// The scene's image for each of the file's that was tried.
#[derive(Default)]
pub struct Materials {
    images: HashMap<usize, Option<usize>>,
}

impl Materials {
    pub fn read(
        &mut self,
        file: &File,
        index: Option<usize>,
        loaded: &mut Loaded,
    ) -> Fallible<(Material, Option<UvSource>)> {
        let Some(index) = index else { return Ok((Material::default(), None)) };
        let source = item(&file.root.materials, index, "material")?;
        let pbr = &source.pbr_metallic_roughness;
        let uses = [&pbr.base_color_texture, &pbr.metallic_roughness_texture].map(Option::as_ref);
        // A mesh has one set of coordinates, and colour, which carries alpha, has first call on it.
        let uvs = uses.into_iter().flatten().next().map(UvSource::of);
        let [color, metallic_roughness] =
            uses.map(|usage| match usage.filter(|&usage| Some(UvSource::of(usage)) == uvs) {
                Some(usage) => self.texture(file, usage.index, loaded),
                None => Ok(None),
            });
        let material = Material {
            base_color: pbr.base_color_factor.unwrap_or([1.0; 4]),
            base_color_texture: color?,
            metallic: pbr.metallic_factor.unwrap_or(1.0),
            roughness: pbr.roughness_factor.unwrap_or(1.0),
            metallic_roughness_texture: metallic_roughness?,
            alpha: match source.alpha_mode {
                schema::AlphaMode::Opaque => AlphaMode::Opaque,
                schema::AlphaMode::Mask => AlphaMode::Mask(source.alpha_cutoff.unwrap_or(0.5)),
                schema::AlphaMode::Blend => AlphaMode::Blend,
            },
        };
        Ok((material, uvs))
    }

    fn texture(
        &mut self,
        file: &File,
        index: usize,
        loaded: &mut Loaded,
    ) -> Fallible<Option<Texture>> {
        let texture = item(&file.root.textures, index, "texture")?;
        let Some(source) = texture.source else { return Ok(None) };
        let sampler = texture.sampler.map(|at| item(&file.root.samplers, at, "sampler"));
        let modes = sampler.transpose()?.map_or([0; 2], |sampler| [sampler.wrap_s, sampler.wrap_t]);
        let wrap = modes.map(|mode| match mode {
            33071 => Wrap::Clamp,
            33648 => Wrap::Mirror,
            _ => Wrap::Repeat,
        });
        let stored = item(&file.root.images, source, "image")?;
        let image = *self.images.entry(source).or_insert_with(|| match decode(file, stored) {
            Ok(image) => {
                loaded.scene.images.push(image);
                Some(loaded.scene.images.len() - 1)
            }
            Err(cause) => {
                loaded.warnings.push(format!("image {source} is left out: {cause}"));
                None
            }
        });
        Ok(image.map(|image| Texture { image, wrap }))
    }
}

fn decode(file: &File, image: &schema::Image) -> Fallible<image::RgbaImage> {
    let decoded = match (&image.uri, image.buffer_view) {
        (_, Some(view)) => image::load_from_memory(file.view(view)?),
        (Some(uri), None) => image::load_from_memory(&file.fetch(uri)?),
        (None, None) => return Err("it has no data".into()),
    };
    Ok(decoded.map_err(|error| error.to_string())?.into_rgba8())
}
