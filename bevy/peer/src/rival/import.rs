//! A scene as Bevy's assets and components, made as its glTF loader would make them.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::DynamicSkinnedMeshBounds;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::mesh::{Indices, PrimitiveTopology, VertexAttributeValues};
use bevy::prelude::*;
use glam::DMat4;
use sciara_scene as source;
use wgpu::TextureFormat;

/// How many triangles an entity's mesh has.
#[derive(Component, Clone, Copy)]
pub struct Triangles(pub u64);

/// Spawns one entity for each instance.
pub fn spawn(world: &mut World, scene: &source::Scene) -> Result<Vec<Entity>> {
    let mut importer = Importer { world, scene, images: HashMap::new(), materials: Vec::new() };
    let models: Vec<_> = scene.meshes.iter().map(|mesh| importer.model(mesh)).collect();
    let spawn = |instance: &source::Instance| {
        let mut entity = world.spawn(transform(instance.world_from_mesh)?);
        if let Some(model) = &models[instance.mesh] {
            entity.insert(model.clone());
        }
        Ok(entity.id())
    };
    scene.instances.iter().map(spawn).collect()
}

/// Skins the posed ones among the `instances`, and returns each pose's joints. They have no
/// hierarchy to propagate and no clip to sample, which can only favour Bevy.
pub fn skin(
    world: &mut World,
    scene: &source::Scene,
    instances: &[Entity],
) -> Result<Vec<Vec<Entity>>> {
    let most = scene.poses.iter().map(|pose| pose.joints.len()).max().unwrap_or(0);
    let inverse_bindposes =
        world.add_asset(SkinnedMeshInverseBindposes::from(vec![Mat4::IDENTITY; most]));
    let skin = |pose: &source::Pose| {
        let mesh = &scene.meshes[scene.instances[pose.instance].mesh];
        ensure!(
            mesh.morphs.is_empty() && mesh.skin.len() == 1,
            "Bevy's side has no morph targets, and four joints to a vertex; pass --no-bevy"
        );
        let joints: Vec<_> =
            pose.joints.iter().map(|_| world.spawn(Transform::IDENTITY).id()).collect();
        let skin =
            SkinnedMesh { inverse_bindposes: inverse_bindposes.clone(), joints: joints.clone() };
        world.entity_mut(instances[pose.instance]).insert((skin, DynamicSkinnedMeshBounds));
        Ok(joints)
    };
    scene.poses.iter().map(skin).collect()
}

pub fn transform(world_from_local: DMat4) -> Result<Transform> {
    let matrix = Mat4::from_cols_array(&world_from_local.as_mat4().to_cols_array());
    let transform = Transform::from_matrix(matrix);
    ensure!(
        transform.to_matrix().abs_diff_eq(matrix, 1e-3 * transform.scale.abs().max_element()),
        "an instance is sheared or flattened, which Bevy cannot place; pass --no-bevy"
    );
    Ok(transform)
}

pub fn projection(camera: &source::Camera) -> Result<Projection> {
    let source::Lens::Perspective { fov_radians } = camera.lens else {
        bail!("Bevy's side needs a perspective camera; pass --no-bevy");
    };
    let near = camera.near as f32;
    Ok(Projection::Perspective(PerspectiveProjection {
        fov: fov_radians as f32,
        near,
        near_clip_plane: Vec4::new(0.0, 0.0, -1.0, -near),
        // It only culls, and must be finite.
        far: camera.far.min(1e9) as f32,
        ..default()
    }))
}

type Model = (Mesh3d, MeshMaterial3d<StandardMaterial>, Triangles);

/// Shares images and materials between meshes, so that Bevy can batch them.
struct Importer<'a> {
    world: &'a mut World,
    scene: &'a source::Scene,
    images: HashMap<(source::Texture, TextureFormat), Handle<Image>>,
    materials: Vec<(source::Material, Handle<StandardMaterial>)>,
}

impl Importer<'_> {
    fn model(&mut self, source: &source::Mesh) -> Option<Model> {
        let triangles = Some(source.indices.len() as u64 / 3).filter(|&count| count > 0)?;
        let mesh = self.world.add_asset(mesh(source));
        Some((Mesh3d(mesh), MeshMaterial3d(self.material(&source.material)), Triangles(triangles)))
    }

    fn material(&mut self, source: &source::Material) -> Handle<StandardMaterial> {
        if let Some((_, handle)) = self.materials.iter().find(|(known, _)| known == source) {
            return handle.clone();
        }
        let mut image = |texture: Option<_>, format| Some(self.image(texture?, format));
        let [red, green, blue, alpha] = source.base_color;
        let material = StandardMaterial {
            base_color: Color::linear_rgba(red, green, blue, alpha),
            base_color_texture: image(source.base_color_texture, TextureFormat::Rgba8UnormSrgb),
            metallic: source.metallic,
            perceptual_roughness: source.roughness,
            metallic_roughness_texture: image(
                source.metallic_roughness_texture,
                TextureFormat::Rgba8Unorm,
            ),
            // The truth's rules: blending cuts at a half, and every triangle has two sides.
            alpha_mode: source.alpha.cutoff().map_or(AlphaMode::Opaque, AlphaMode::Mask),
            double_sided: true,
            cull_mode: None,
            ..default()
        };
        let handle = self.world.add_asset(material);
        self.materials.push((source.clone(), handle.clone()));
        handle
    }

    fn image(&mut self, texture: source::Texture, format: TextureFormat) -> Handle<Image> {
        let add = || {
            let pixels = &self.scene.images[texture.image];
            let (width, height) = pixels.dimensions();
            let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
            let flat = wgpu::TextureDimension::D2;
            let mut image = Image::new(size, flat, pixels.to_vec(), format, default());
            let [address_mode_u, address_mode_v] = texture.wrap.map(|wrap| match wrap {
                source::Wrap::Repeat => ImageAddressMode::Repeat,
                source::Wrap::Mirror => ImageAddressMode::MirrorRepeat,
                source::Wrap::Clamp => ImageAddressMode::ClampToEdge,
            });
            image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
                address_mode_u,
                address_mode_v,
                ..ImageSamplerDescriptor::linear()
            });
            self.world.add_asset::<Image>(image)
        };
        self.images.entry((texture, format)).or_insert_with(add).clone()
    }
}

fn mesh(source: &source::Mesh) -> Mesh {
    let mut mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, source.positions.clone())
        .with_inserted_indices(Indices::U32(source.indices.clone()));
    if !source.uvs.is_empty() {
        mesh.insert_attribute(Mesh::ATTRIBUTE_UV_0, source.uvs.clone());
    }
    if !source.colors.is_empty() {
        mesh.insert_attribute(Mesh::ATTRIBUTE_COLOR, source.colors.clone());
    }
    if let Some(set) = source.skin.first() {
        let (joints, weights): (_, Vec<_>) = set.iter().map(|it| (it.joints, it.weights)).unzip();
        mesh.insert_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, VertexAttributeValues::Uint16x4(joints));
        mesh.insert_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, weights);
        mesh.generate_skinned_mesh_bounds().expect("it has positions, joints and weights");
    }
    if source.normals.is_empty() {
        mesh.with_duplicated_vertices().with_computed_flat_normals()
    } else {
        mesh.with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, source.normals.clone())
    }
}
