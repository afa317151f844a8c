//! The library's meshes and images. A model is one of Bevy's meshes, with the holes that a material
//! cuts in it.

use bevy::asset::UntypedAssetId;
use bevy::mesh::VertexAttributeValues;
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::tasks::ComputeTaskPool;
use sciara::{Cutout, ImageId, MeshData, MeshId, PreparedMesh, Shadows};

use super::Replica;
use super::look::Cut;
use super::sources::{Sources, attribute, changed_asset, positions};
use crate::status::Reason;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Model {
    pub mesh: AssetId<Mesh>,
    pub cut: Option<Cut>,
}

#[derive(Default)]
pub struct Models {
    meshes: HashMap<Model, Result<MeshId, Reason>>,
    images: HashMap<AssetId<Image>, Result<ImageId, Reason>>,
    /// 0 for an image that cannot be read.
    least_alphas: HashMap<AssetId<Image>, u8>,
    /// The assets that some caster has asked for, loaded or not, and those of them that have just changed.
    pub watched: HashSet<UntypedAssetId>,
    pub stale: HashSet<UntypedAssetId>,
    /// Whether a model has been refused since the last sweep.
    has_refusals: bool,
    /// Outdated, but maybe still in use.
    old_meshes: Vec<MeshId>,
    old_images: Vec<ImageId>,
}

/// Finds the assets that have changed.
pub fn extract(
    mut replica: ResMut<Replica>,
    mut meshes: Extract<MessageReader<AssetEvent<Mesh>>>,
    mut materials: Extract<MessageReader<AssetEvent<StandardMaterial>>>,
    mut images: Extract<MessageReader<AssetEvent<Image>>>,
) {
    let Replica { models, poses, .. } = &mut *replica;
    let Models { watched, stale, .. } = models;
    let changed = (materials.read().filter_map(changed_asset).map(AssetId::untyped))
        .chain(meshes.read().filter_map(changed_asset).map(AssetId::untyped))
        .chain(images.read().filter_map(changed_asset).map(AssetId::untyped));
    *stale = changed.filter(|id| watched.remove(id)).collect();
    if stale.is_empty() {
        return;
    }
    let is_outdated = |model: &Model| {
        stale.contains(&model.mesh.untyped())
            || model.cut.is_some_and(|cut| stale.contains(&cut.image.untyped()))
    };
    let old_meshes = models.meshes.extract_if(|model, _| is_outdated(model));
    models.old_meshes.extend(old_meshes.filter_map(|(_, id)| id.ok()));
    let old_images = models.images.extract_if(|image, _| stale.contains(&image.untyped()));
    models.old_images.extend(old_images.filter_map(|(_, id)| id.ok()));
    models.least_alphas.retain(|image, _| !stale.contains(&image.untyped()));
    poses.forget(stale);
}

impl Models {
    /// If not, the mesh is cast whole, and is not made again as its material scrolls or fades.
    pub fn has_holes(&mut self, sources: &Sources, cut: &Cut) -> bool {
        let least = || sources.with_alpha(cut.image, |image| image.alpha.iter().copied().min());
        let least = self
            .least_alphas
            .entry(cut.image)
            .or_insert_with(|| least().ok().flatten().unwrap_or(0));
        f32::from(*least) < 255.0 * cut.cutoff()
    }

    /// Adds those of them that are new, and prepares them side by side. Their assets must be loaded.
    pub fn add(
        &mut self,
        shadows: &mut Shadows,
        sources: &Sources,
        wanted: impl Iterator<Item = Model>,
    ) {
        let new: HashSet<_> = wanted.filter(|model| !self.meshes.contains_key(model)).collect();
        for Cut { image, .. } in new.iter().filter_map(|model| model.cut) {
            self.images.entry(image).or_insert_with(|| {
                sources
                    .with_alpha(image, |alpha| shadows.add_alpha_image(alpha))?
                    .map_err(Reason::Caster)
            });
        }
        let images = &self.images;
        let prepared = ComputeTaskPool::get().scope(|scope| {
            for (model, mesh) in new.iter().filter_map(|&it| Some((it, sources.mesh(it.mesh)?))) {
                let cut = model.cut.map(|cut| Ok((cut, images[&cut.image].clone()?)));
                scope.spawn(
                    async move { (model, cut.transpose().and_then(|cut| prepare(mesh, cut))) },
                );
            }
        });
        for (model, mesh) in prepared {
            let add = |mesh| shadows.add_prepared_mesh(&mesh).map_err(Reason::Caster);
            let id = mesh.and_then(add);
            self.has_refusals |= id.is_err();
            self.meshes.insert(model, id);
        }
    }

    /// One that has been added.
    pub fn get(&self, model: &Model) -> Result<MeshId, Reason> {
        self.meshes[model].clone()
    }

    /// Frees what is outdated and unused. Of the models that casters have `left`, whole meshes stay for
    /// as long as their assets, but cut ones go: a material that fades has another in every frame.
    pub fn sweep(&mut self, shadows: &mut Shadows, left: Vec<Model>) {
        for model in left.iter().filter(|model| model.cut.is_some()) {
            if matches!(self.meshes.get(model), Some(&Ok(id)) if shadows.remove_mesh(id).is_ok()) {
                self.meshes.remove(model);
            }
        }
        if std::mem::take(&mut self.has_refusals) {
            self.meshes.retain(|model, id| model.cut.is_none() || id.is_ok());
        }
        // The library refuses to remove what is in use.
        self.old_meshes.retain(|&mesh| shadows.remove_mesh(mesh).is_err());
        self.old_images.retain(|&image| shadows.remove_image(image).is_err());
    }
}

fn prepare(mesh: &Mesh, cut: Option<(Cut, ImageId)>) -> Result<PreparedMesh, Reason> {
    if mesh.primitive_topology() != wgpu::PrimitiveTopology::TriangleList {
        return Err(Reason::Topology);
    }
    let positions = positions(mesh)?;
    let mut indices: Vec<u32> = match mesh.try_indices() {
        Ok(indices) => indices.iter().map(|index| index as u32).collect(),
        Err(_) => (0..positions.len() as u32).collect(),
    };
    indices.truncate(indices.len() / 3 * 3);
    let mut data = MeshData::new(positions, &indices);

    let uvs: Vec<[f32; 2]>;
    // Bevy does not texture a mesh that has no coordinates.
    if let Some((cut, image)) = cut
        && let channel =
            [Mesh::ATTRIBUTE_UV_0, Mesh::ATTRIBUTE_UV_1][usize::from(cut.has_second_uvs)]
        && let Some(values) = attribute(mesh, channel)
    {
        let VertexAttributeValues::Float32x2(values) = values else {
            return Err(Reason::Attribute("list of texture coordinates"));
        };
        let transform = cut.uv_transform();
        uvs = values.iter().map(|&uv| transform.transform_point2(uv.into()).into()).collect();
        data = data.with_cutout(Cutout {
            image: Some((image, &uvs)),
            cutoff: cut.cutoff(),
            ..default()
        });
    }
    PreparedMesh::new(&data).map_err(Reason::Caster)
}
