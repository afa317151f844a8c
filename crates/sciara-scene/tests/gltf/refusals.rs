//! Bad files give an error that names the file and the cause.

use sciara_scene::gltf::{self, Loaded};
use serde_json::json;

use crate::document::*;
use crate::geometry::sparse;

#[track_caller]
pub fn assert_refused(result: Result<Loaded, gltf::Error>, cause: &str) {
    let message = result.expect_err(cause).to_string();
    assert!(message.contains("model.gl") && message.contains(cause), "{cause}: {message}");
}

#[test]
fn a_missing_file_or_a_folder_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.glb");
    assert_refused(gltf::load(&path), "check the path");
    std::fs::create_dir(&path).unwrap();
    assert_refused(gltf::load(&path), "not a regular file");
}

#[test]
fn a_missing_buffer_is_named() {
    assert_refused(
        load(&[("model.gltf", Document::square().gltf("lost.bin").as_bytes())]),
        "lost.bin",
    );
}

#[test]
fn a_buffer_must_be_local_and_decodable() {
    for (uri, cause) in [
        ("file:///model.bin", "not a local file"),
        ("data:application/octet-stream;base64,?", "data URI is broken"),
    ] {
        assert_refused(load(&[("model.gltf", Document::square().gltf(uri).as_bytes())]), cause);
    }
}

#[test]
fn a_glb_cut_at_any_length_is_called_truncated() {
    let glb = Document::textured_square().glb();
    // Fewer bytes than the magic number could be anything.
    for length in [0].into_iter().chain(4..glb.len()) {
        assert_refused(load(&[("model.glb", &glb[..length])]), "truncated");
    }
}

#[test]
fn a_gltf_or_its_buffer_cut_at_any_length_is_called_truncated() {
    let square = Document::square().with("/nodes/0/translation", json!([-1.5, 1e-30, 0]));
    let (text, buffer) = (square.gltf("model.bin").into_bytes(), square.buffer);
    let cuts = (0..text.len()).map(|length| (&text[..length], &buffer[..]));
    for (text, buffer) in cuts.chain((0..buffer.len()).map(|length| (&text[..], &buffer[..length])))
    {
        assert_refused(load(&[("model.gltf", text), ("model.bin", buffer)]), "truncated");
    }
}

#[test]
fn another_format_is_refused() {
    for bytes in [&b"v 0 0 0\nv 1 0 0\n"[..], b"{}", &png()] {
        assert_refused(load(&[("model.gltf", bytes)]), "not valid glTF");
    }
}

#[test]
fn another_version_is_named() {
    assert_refused(Document::square().with("/asset/version", "1.0").load(), "glTF 1.0");
    assert_refused(Document::square().with("/asset/minVersion", "2.1").load(), "glTF 2.1");
    let mut glb = Document::square().glb();
    glb[4] = 1;
    assert_refused(load(&[("model.glb", &glb)]), "GLB version 1");
}

#[test]
fn an_unsupported_required_extension_is_named() {
    let square = Document::square().with("/extensionsRequired", json!(["ACME_sparkle"]));
    assert_refused(square.load(), "requires ACME_sparkle");
}

#[test]
fn a_reference_out_of_range_is_named() {
    for (pointer, kind) in [
        ("/scene", "scene"),
        ("/nodes/0/mesh", "mesh"),
        ("/nodes/0/camera", "camera"),
        ("/meshes/0/primitives/0/indices", "accessor"),
        ("/meshes/0/primitives/0/material", "material"),
        ("/materials/0/pbrMetallicRoughness/baseColorTexture/index", "texture"),
        ("/textures/0/source", "image"),
        ("/textures/0/sampler", "sampler"),
        ("/accessors/0/bufferView", "buffer view"),
        ("/bufferViews/0/buffer", "buffer"),
    ] {
        let square = Document::textured_square().with(pointer, 99);
        assert_refused(square.load(), &format!("{kind} 99 is out of range"));
    }
    for pointer in ["/scenes/0/nodes", "/nodes/0/children"] {
        assert_refused(Document::square().with(pointer, [1]).load(), "node 1 is out of range");
    }
}

#[test]
fn an_index_past_the_last_vertex_is_named() {
    let short = Document::square().with("/accessors/0/count", 3);
    assert_refused(short.load(), "index 3 is out of range");
    assert_refused(sparse(Document::square(), 4).load(), "sparse element 4 is out of range");
}

#[test]
fn an_accessor_longer_than_its_data_is_refused() {
    for count in [5, 50_000_000] {
        let square = Document::square().with("/accessors/0/count", count);
        assert_refused(square.load(), &format!("accessor 0: it has {count} elements"));
    }
}

#[test]
fn attributes_of_different_lengths_are_refused() {
    let square = Document::textured_square().with("/accessors/2/count", 3);
    assert_refused(square.load(), "TEXCOORD_0 has 3 values for 4 vertices");
}

#[test]
fn an_accessor_of_the_wrong_kind_is_refused() {
    assert_refused(
        Document::square().with("/accessors/0/type", "VEC2").load(),
        "accessor 0 is VEC2",
    );
    let pairs = Document::square().with("/accessors/1/type", "VEC2").with("/accessors/1/count", 3);
    let floats =
        pairs.clone().with("/accessors/1/type", "SCALAR").with("/accessors/1/componentType", F32);
    for square in [pairs, floats] {
        assert_refused(square.load(), "accessor 1 cannot hold indices");
    }
}

#[test]
fn nodes_that_are_not_a_tree_are_refused() {
    for (nodes, cause) in [
        (json!([{"children": [0]}]), "node 0 is in a cycle"),
        (json!([{"children": [1]}, {"children": [0]}]), "node 0 is in a cycle"),
        (json!([{"children": [1, 2]}, {"children": [2]}, {}]), "node 2 has two parents"),
    ] {
        assert_refused(Document::square().with("/nodes", nodes).load(), cause);
    }
}

#[test]
fn a_position_that_is_not_finite_is_refused() {
    for value in [f32::NAN, f32::INFINITY] {
        let mut square = Document::square();
        square.buffer[16..20].copy_from_slice(&value.to_le_bytes());
        assert_refused(square.load(), "accessor 0 holds a NaN or an infinity");
    }
}

#[test]
fn a_transform_that_is_not_finite_is_refused() {
    let huge = [1e200; 3];
    for (nodes, cause) in [
        (json!([{"rotation": [0, 0, 0, 0]}]), "node 0 has a rotation of zeros"),
        (
            json!([{"scale": huge, "children": [1]}, {"scale": huge}]),
            "node 1 has a NaN or infinite",
        ),
    ] {
        assert_refused(Document::square().with("/nodes", nodes).load(), cause);
    }
}

#[test]
fn a_camera_or_a_sun_with_no_direction_is_refused() {
    let shrunk = Document::square().with("/nodes/0/scale", [0; 3]);
    let camera = shrunk.clone().with("/cameras", json!([{"perspective": {"yfov": 1}}]));
    assert_refused(camera.with("/nodes/0/camera", 0).load(), "camera 0 has no usable");
    let sun = shrunk
        .with("/extensions", json!({"KHR_lights_punctual": {"lights": [{"type": "directional"}]}}))
        .with("/nodes/0/extensions", json!({"KHR_lights_punctual": {"light": 0}}));
    assert_refused(sun.load(), "light 0 has a zero direction");
}

#[test]
fn a_fraction_for_an_integer_is_refused_with_its_line() {
    assert_refused(Document::square().with("/accessors/0/count", 4.5).load(), "at line 1 column");
}

#[test]
fn an_unknown_alpha_mode_is_not_taken_as_opaque() {
    assert_refused(
        Document::textured_square().with("/materials/0/alphaMode", "Mask").load(),
        "`Mask`",
    );
}
