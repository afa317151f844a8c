//! The main world's assets, as data that the library can take.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::image::{ImageSampler, ImageSamplerDescriptor};
use bevy::mesh::{MeshVertexAttribute, VertexAttributeValues};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use sciara::AlphaImage;
use wgpu::{TextureFormat, TextureUsages};

use crate::status::Reason;

/// Copies of the meshes that are only for the render world, which takes their data away. One may
/// be given to an entity long after that.
#[derive(Resource, Default)]
pub struct KeptMeshes(HashMap<AssetId<Mesh>, Mesh>);

#[derive(Resource)]
pub struct DefaultSampler(ImageSamplerDescriptor);

#[derive(SystemParam)]
pub struct Sources<'w> {
    meshes: Res<'w, Assets<Mesh>>,
    kept: Res<'w, KeptMeshes>,
    pub materials: Res<'w, Assets<StandardMaterial>>,
    pub images: Res<'w, Assets<Image>>,
    sampler: Res<'w, DefaultSampler>,
}

pub fn add(app: &mut App) {
    let plugin = app.get_added_plugins::<ImagePlugin>().pop();
    let sampler = plugin.map(|plugin| plugin.default_sampler.clone()).unwrap_or_default();
    app.insert_resource(DefaultSampler(sampler))
        .init_resource::<KeptMeshes>()
        .add_systems(Last, keep_meshes);
}

fn keep_meshes(
    mut events: MessageReader<AssetEvent<Mesh>>,
    meshes: Res<Assets<Mesh>>,
    mut kept: ResMut<KeptMeshes>,
) {
    for id in events.read().filter_map(changed_asset) {
        match meshes.get(id).filter(|mesh| mesh.asset_usage == RenderAssetUsages::RENDER_WORLD) {
            Some(mesh) if mesh.try_attributes().is_ok() => _ = kept.0.insert(id, mesh.clone()),
            Some(_) => {}
            None => _ = kept.0.remove(&id),
        }
    }
}

/// The asset that has come, changed or gone.
pub fn changed_asset<A: Asset>(event: &AssetEvent<A>) -> Option<AssetId<A>> {
    match *event {
        AssetEvent::Added { id } | AssetEvent::Modified { id } | AssetEvent::Removed { id } => {
            Some(id)
        }
        _ => None,
    }
}

impl Sources<'_> {
    pub fn mesh(&self, id: AssetId<Mesh>) -> Option<&Mesh> {
        self.kept.0.get(&id).or_else(|| self.meshes.get(id))
    }

    /// Hands on the alpha of an image's first level.
    pub fn with_alpha<T>(
        &self,
        id: AssetId<Image>,
        take: impl FnOnce(&AlphaImage) -> T,
    ) -> Result<T, Reason> {
        let image = self.images.get(id).ok_or(Reason::Texture)?;
        let drawn = TextureUsages::RENDER_ATTACHMENT | TextureUsages::STORAGE_BINDING;
        let is_fixed = !image.texture_descriptor.usage.intersects(drawn);
        let data = image.data.as_ref().filter(|_| is_fixed).ok_or(Reason::Texture)?;
        let UVec2 { x: width, y: height } = image.size();
        let alpha: Vec<u8> = match image.texture_descriptor.format.remove_srgb_suffix() {
            TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm => {
                let texels = data.as_chunks::<4>().0.iter().take((width * height) as usize);
                texels.map(|texel| texel[3]).collect()
            }
            _ => (0..width * height)
                .map(|at| image.get_color_at(at % width, at / width))
                .map(|color| color.map(|color| (255.0 * color.alpha()).round() as u8))
                .collect::<Result<_, _>>()
                .map_err(|_| Reason::Texture)?,
        };
        let sampler = match &image.sampler {
            ImageSampler::Default => &self.sampler.0,
            ImageSampler::Descriptor(own) => own,
        };
        let wrap = [sampler.address_mode_u.into(), sampler.address_mode_v.into()];
        Ok(take(&AlphaImage { size: [width, height], alpha: &alpha, wrap }))
    }
}

pub fn attribute(mesh: &Mesh, attribute: MeshVertexAttribute) -> Option<&VertexAttributeValues> {
    mesh.try_attribute(attribute).ok()
}

pub fn positions(mesh: &Mesh) -> Result<&[[f32; 3]], Reason> {
    let positions = attribute(mesh, Mesh::ATTRIBUTE_POSITION).and_then(|it| it.as_float3());
    positions.ok_or(Reason::Attribute("list of positions"))
}
