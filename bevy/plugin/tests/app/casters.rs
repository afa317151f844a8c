//! Whatever happens to an entity or its assets shows in the very next frame.

use bevy::asset::RenderAssetUsages;
use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::{NoCpuCulling, RenderLayers, VisibilityClass, VisibilityRange};
use bevy::ecs::entity_disabling::Disabled;
use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::math::Affine2;
use bevy::mesh::VertexAttributeValues;
use bevy::mesh::morph::{MeshMorphWeights, MorphAttributes};
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;

use crate::stage::{Stage, matte};

fn sunlit() -> Stage {
    let mut stage = Stage::new();
    stage.spawn_sun();
    stage.settle();
    stage
}

#[test]
fn entities_and_assets_change_their_shadows_at_once() {
    let mut stage = sunlit();
    components(&mut stage);
    meshes(&mut stage);
    materials(&mut stage);
    stage.assert_is_all_ours();
}

fn components(stage: &mut Stage) {
    let slab = stage.spawn_slab(-2.0);
    assert_eq!(stage.shadows([-2.0, 2.0]), "#.");
    stage.entity(slab).insert(Transform::from_xyz(2.0, 2.0, 0.0));
    assert_eq!(stage.shadows([-2.0, 2.0]), ".#");

    fn stops<C: Component>(stage: &mut Stage, slab: Entity, component: C) {
        stage.entity(slab).insert(component);
        assert_eq!(stage.shadows([2.0]), ".", "with {}", std::any::type_name::<C>());
        stage.entity(slab).remove::<C>();
        assert_eq!(stage.shadows([2.0]), "#", "after {}", std::any::type_name::<C>());
    }
    stops(stage, slab, NotShadowCaster);
    stops(stage, slab, RenderLayers::layer(3));
    stops(stage, slab, VisibilityRange::abrupt(0.0, 3.0));
    stops(stage, slab, Disabled);
    stage.entity(slab).insert((VisibilityRange::abrupt(0.0, 30.0), NoCpuCulling));
    assert_eq!(stage.shadows([2.0]), "#");
    stage.entity(slab).remove::<(VisibilityRange, NoCpuCulling)>();
    stops(stage, stage.ground, NotShadowReceiver);

    let parent = stage.spawn((Transform::IDENTITY, Visibility::Hidden));
    stage.entity(parent).add_child(slab);
    assert_eq!(stage.shadows([2.0]), ".");
    stage.entity(parent).insert(Visibility::Inherited);
    assert_eq!(stage.shadows([2.0]), "#");
    // Far out of the camera's sight.
    stage.entity(parent).insert(Transform::from_xyz(-2.0, 20.0, 0.0));
    assert_eq!(stage.shadows([0.0, 2.0]), "#.");
    stage.entity(parent).despawn();
    assert_eq!(stage.shadows([0.0]), ".");
}

fn meshes(stage: &mut Stage) {
    let slab = stage.spawn_slab(0.0);
    assert_eq!(stage.shadows([0.0, 2.0]), "#.");
    let mesh = stage.entity(slab).get::<Mesh3d>().unwrap().id();
    stage.world().resource_mut::<Assets<Mesh>>().get_mut(mesh).unwrap().translate_by(2.0 * Vec3::X);
    assert_eq!(stage.shadows([0.0, 2.0]), ".#");

    let mut wide = Mesh::from(Cuboid::new(6.0, 0.1, 1.0));
    wide.asset_usage = RenderAssetUsages::RENDER_WORLD;
    let wide = stage.world().add_asset::<Mesh>(wide);
    stage.frame();
    stage.entity(slab).insert(Mesh3d(wide));
    assert_eq!(stage.shadows([-2.0, 2.0]), "##", "a mesh whose data has left the main world");

    let late = stage.world().resource::<Assets<Mesh>>().reserve_handle();
    stage.entity(slab).insert(Mesh3d(late.clone()));
    assert_eq!(stage.shadows([0.0, 2.0]), "..");
    stage.world().resource_mut::<Assets<Mesh>>().insert(&late, Cuboid::default().into()).unwrap();
    assert_eq!(stage.shadows([0.0, 2.0]), "#.", "a mesh that loads late");
    stage.entity(slab).despawn();
}

fn materials(stage: &mut Stage) {
    let size = wgpu::Extent3d { width: 2, height: 1, depth_or_array_layers: 1 };
    let (flat, format) = (wgpu::TextureDimension::D2, wgpu::TextureFormat::Rgba8UnormSrgb);
    let left_half = [[255; 4], [255, 255, 255, 0]].concat();
    let image = stage.world().add_asset(Image::new(size, flat, left_half, format, default()));
    let base_color_texture = Some(image.clone());
    let material: Handle<StandardMaterial> =
        stage.world().add_asset(StandardMaterial { base_color_texture, ..matte() });
    let sheet = stage.spawn_over(0.0, Plane3d::default().mesh().size(4.0, 1.0));
    stage.entity(sheet).insert(MeshMaterial3d(material.clone()));
    let after = |stage: &mut Stage, change: &dyn Fn(&mut StandardMaterial)| {
        change(&mut stage.world().resource_mut::<Assets<_>>().get_mut(&material).unwrap());
        stage.shadows([-1.0, 1.0])
    };
    assert_eq!(after(stage, &|_| ()), "##");
    assert_eq!(after(stage, &|it| it.alpha_mode = AlphaMode::Mask(0.5)), "#.");
    let mirrored = Affine2::from_scale_angle_translation(Vec2::new(-1.0, 1.0), 0.0, Vec2::X);
    assert_eq!(after(stage, &|it| it.uv_transform = mirrored), ".#");
    assert_eq!(after(stage, &|it| it.base_color.set_alpha(0.4)), "..");
    assert_eq!(after(stage, &|it| it.base_color.set_alpha(1.0)), ".#");
    let mut images = stage.world().resource_mut::<Assets<Image>>();
    images.get_mut(&image).unwrap().data.as_mut().unwrap().rotate_left(4);
    assert_eq!(after(stage, &|_| ()), "#.");

    // As with Bevy's shadows, a face that is culled casts nothing.
    let upside_down = Transform::from_xyz(0.0, 2.0, 0.0).looking_to(Vec3::Z, Vec3::NEG_Y);
    stage.entity(sheet).insert(upside_down);
    assert_eq!(after(stage, &|it| it.alpha_mode = AlphaMode::Opaque), "..");
    assert_eq!(after(stage, &|it| it.cull_mode = None), "##");
    // Bevy's glTF loader culls the front faces of a mirrored node.
    stage.entity(sheet).insert(Transform::from_xyz(0.0, 2.0, 0.0));
    assert_eq!(after(stage, &|it| it.cull_mode = Some(wgpu::Face::Front)), "..");
    stage.entity(sheet).get_mut::<Transform>().unwrap().scale.x = -1.0;
    assert_eq!(stage.shadows([-1.0, 1.0]), "##");

    // One that has yet to get its mesh leaves nothing to Bevy.
    stage.entity(sheet).remove::<Mesh3d>();
    assert_eq!(stage.shadows([-1.0, 1.0]), "..");
}

#[test]
fn skinned_and_morphed_meshes_cast_their_poses() {
    let mut stage = sunlit();
    let mut mesh = Mesh::from(Cuboid::new(1.0, 0.1, 1.0));
    let vertices = mesh.count_vertices();
    let shift = |by: Vec3| vec![MorphAttributes::new(by, Vec3::ZERO, Vec3::ZERO); vertices];
    mesh.set_morph_targets([shift(Vec3::Z), shift(Vec3::X)].concat());
    let morphed = stage.spawn_over(-3.0, mesh.clone());
    for (weight, expected) in [(f32::NAN, "#."), (2.0, ".#")] {
        stage.entity(morphed).insert(MeshMorphWeights::Value { weights: vec![0.0, weight] });
        assert_eq!(stage.shadows([-3.0, -1.0]), expected);
    }
    stage.entity(morphed).remove::<MeshMorphWeights>();
    assert_eq!(stage.shadows([-3.0, -1.0]), "#.");
    stage.entity(morphed).despawn();

    // Each vertex is halfway between two joints.
    let joints = VertexAttributeValues::Uint16x4(vec![[0, 1, 0, 0]; vertices]);
    mesh.insert_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, joints);
    mesh.insert_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, vec![[0.5, 0.5, 0.0, 0.0]; vertices]);
    let mesh = Mesh3d(stage.world().add_asset(mesh));
    let bindposes = SkinnedMeshInverseBindposes::from(vec![Mat4::from_translation(-Vec3::X); 2]);
    let inverse_bindposes = stage.world().add_asset(bindposes);
    let weights = stage.spawn(MorphWeights::new(vec![0.0; 2], None).unwrap());
    let [(_, first), (second, _)] = [-2.0, 2.0].map(|x| {
        // So high that Bevy does not see them, and so does not skin them.
        let joints = [(); 2].map(|()| stage.spawn(Transform::from_xyz(x, 12.0, 0.0)));
        let skin =
            SkinnedMesh { inverse_bindposes: inverse_bindposes.clone(), joints: joints.into() };
        let material = MeshMaterial3d(stage.white.clone());
        let parts = (mesh.clone(), material, skin, MeshMorphWeights::Reference(weights));
        (stage.spawn((parts, Transform::from_xyz(9.0, 30.0, 9.0))), joints[1])
    });
    let xs = [-3.0, -1.0, 1.0, 3.0];
    assert_eq!(stage.shadows(xs), "#.#.");
    stage.entity(first).insert(Transform::from_xyz(2.0, 12.0, 0.0));
    assert_eq!(stage.shadows(xs), ".##.");
    stage.entity(weights).get_mut::<MorphWeights>().unwrap().weights_mut()[1] = 2.0;
    assert_eq!(stage.shadows(xs), "..##");
    stage.entity(first).insert(Transform::from_xyz(1e30, 0.0, 0.0));
    stage.frame();
    stage.entity(first).insert(Transform::from_xyz(2.0, 12.0, 0.0));
    stage.entity(second).despawn();
    assert_eq!(stage.shadows(xs), "..#.");
    stage.assert_is_all_ours();
}

#[test]
fn a_gltf_scene_casts_once_it_has_loaded() {
    let folder = tempfile::tempdir().unwrap();
    let corners = [[-1.0f32, 0.0, 1.0], [1.0, 0.0, 1.0], [0.0, 0.0, -1.0]];
    std::fs::write(folder.path().join("sail.bin"), bytemuck::bytes_of(&corners)).unwrap();
    let gltf = r#"{
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"children": [1], "translation": [1, 0, 0]}, {"mesh": 0, "translation": [1, 2, 0]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [-1, 0, -1], "max": [1, 0, 1]}
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "sail.bin", "byteLength": 36}]
    }"#;
    std::fs::write(folder.path().join("sail.gltf"), gltf).unwrap();
    let file_path = folder.path().to_str().unwrap().into();
    // What Bevy's default features register by themselves.
    let register = |app: &mut App| {
        use bevy::gltf::{GltfMaterialName, GltfMeshName, GltfSceneName};
        app.register_type::<(Transform, GlobalTransform, TransformTreeChanged, ChildOf, Children)>(
        )
        .register_type::<(Name, Visibility, InheritedVisibility, ViewVisibility, VisibilityClass)>()
        .register_type::<(Aabb, Mesh3d, MeshMaterial3d<StandardMaterial>)>()
        .register_type::<(GltfMaterialName, GltfMeshName, GltfSceneName)>();
    };
    let mut stage = Stage::with(register, AssetPlugin { file_path, ..default() });
    stage.spawn_sun();
    let server = stage.world().resource::<AssetServer>().clone();
    let scene = server.load(GltfAssetLabel::Scene(0).from_asset("sail.gltf"));
    stage.spawn(WorldAssetRoot(scene.clone()));
    while !server.is_loaded_with_dependencies(&scene) {
        assert!(!server.load_state(&scene).is_failed());
        stage.app.update();
    }
    stage.settle();
    assert_eq!(stage.shadows([0.0, 2.0]), ".#");
    stage.assert_is_all_ours();
}
