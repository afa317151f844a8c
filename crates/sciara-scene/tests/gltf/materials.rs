//! Materials and their textures.

use sciara_scene::{AlphaMode, Texture, Wrap};
use serde_json::json;

use crate::document::*;

#[test]
fn alpha_modes_and_cutoffs_are_read() {
    for (material, expected) in [
        (json!({"alphaCutoff": 0.25}), AlphaMode::Opaque),
        (json!({"alphaMode": "MASK"}), AlphaMode::Mask(0.5)),
        (json!({"alphaMode": "MASK", "alphaCutoff": 0.25}), AlphaMode::Mask(0.25)),
        (json!({"alphaMode": "BLEND", "alphaCutoff": 0.25}), AlphaMode::Blend),
    ] {
        let scene = Document::textured_square().with("/materials", json!([material])).scene();
        assert_eq!(scene.meshes[0].material.alpha, expected);
    }
}

#[test]
fn a_texture_keeps_its_texels_and_wrap_modes() {
    let scene = Document::textured_square().scene();
    let expected = Texture { image: 0, wrap: [Wrap::Clamp, Wrap::Mirror] };
    assert_eq!(scene.meshes[0].material.base_color_texture, Some(expected));
    assert_eq!(scene.images[0].as_raw(), &TEXELS);
}

#[test]
fn an_image_in_a_file_is_read_once_for_all_its_users() {
    let mut square = Document::textured_square().with("/images", json!([{"uri": "a%20leaf.png"}]));
    square.push("meshes", square.json["meshes"][0].clone());
    let square = square.with("/nodes", json!([{"mesh": 0, "children": [1]}, {"mesh": 1}]));
    let scene = load(&[("model.glb", &square.glb()), ("a leaf.png", &png())]).unwrap().scene;
    assert_eq!((scene.meshes.len(), scene.images.len()), (2, 1));
    assert_eq!(scene.images[0].as_raw(), &TEXELS);
}

#[test]
fn a_texture_transform_scales_then_turns_then_moves() {
    let transform =
        json!({"offset": [10, 20], "rotation": std::f32::consts::FRAC_PI_2, "scale": [2, 3]});
    let usage = "/materials/0/pbrMetallicRoughness/baseColorTexture/extensions";
    let square =
        Document::textured_square().with(usage, json!({"KHR_texture_transform": transform}));
    // With v down, a quarter turn counter-clockwise takes (2, 3) to (3, −2).
    assert_eq!(square.scene().meshes[0].uvs[2].map(f32::round), [13.0, 18.0]);
}

#[test]
fn a_missing_image_is_a_warning_that_names_it() {
    let square = Document::textured_square().with("/images", json!([{"uri": "lost.png"}]));
    let loaded = square.load().unwrap();
    std::assert_matches!(&loaded.warnings[..], [only] if only.contains("lost.png"));
    assert_eq!(loaded.scene.meshes[0].material.base_color_texture, None);
}

#[test]
fn alpha_may_use_a_second_set_of_coordinates() {
    let mut square = Document::textured_square();
    let second = square.accessor(&floats(&[0.25; 8]), F32, "VEC2", 4);
    let square = square
        .with_attribute("TEXCOORD_1", second)
        .with("/materials/0/pbrMetallicRoughness/baseColorTexture/texCoord", 1);
    assert_eq!(square.scene().meshes[0].uvs, [[0.25; 2]; 4]);
}

#[test]
fn a_specular_glossiness_material_has_its_alpha_in_its_diffuse() {
    let diffuse = json!({"diffuseFactor": [1, 1, 1, 0.75], "diffuseTexture": {"index": 0}});
    let material = json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": diffuse}});
    let scene = Document::textured_square().with("/materials", json!([material])).scene();
    let material = &scene.meshes[0].material;
    assert!(material.base_color[3] == 0.75 && material.base_color_texture.is_some());
}

#[test]
fn transmission_is_read_and_a_plain_metal_has_no_use_for_it() {
    let glass = json!({"transmissionFactor": 0.75, "transmissionTexture": {"index": 0}});
    for (pbr, is_translucent) in [
        (json!({"metallicFactor": 0.5}), true),
        (json!({}), false),
        (json!({"metallicRoughnessTexture": {"index": 0}}), true),
    ] {
        let extensions = json!({"KHR_materials_transmission": glass});
        let scene = Document::textured_square()
            .with("/extensionsRequired", json!(["KHR_materials_transmission"]))
            .with("/materials", json!([{"pbrMetallicRoughness": pbr, "extensions": extensions}]))
            .scene();
        let (mesh, material) = (&scene.meshes[0], &scene.meshes[0].material);
        assert_eq!((material.transmission, material.is_translucent()), (0.75, is_translucent));
        assert_eq!(scene.images[material.transmission_texture.unwrap().image].as_raw(), &TEXELS);
        assert_eq!(mesh.uvs.len(), 4);
    }
}
