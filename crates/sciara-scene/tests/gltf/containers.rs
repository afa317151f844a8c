//! The ways to store one scene.

use serde_json::json;

use crate::document::*;

#[track_caller]
fn assert_equals_the_glb(files: &[(&str, &[u8])]) {
    let [found, expected] = [load(files), Document::square().load()].map(Result::unwrap);
    assert_eq!(format!("{found:?}"), format!("{expected:?}"));
}

#[test]
fn a_glb_gives_its_triangles() {
    let scene = Document::square().scene();
    assert_eq!(scene.meshes[0].positions, SQUARE);
    assert_eq!(scene.meshes[0].indices, [0, 1, 2, 0, 2, 3]);
    assert_eq!(scene.triangle_count(), 2);
}

#[test]
fn a_buffer_is_found_relative_to_the_file_however_its_path_is_spelled() {
    let square = Document::square();
    for (uri, path) in [
        ("model.bin", "in/model.bin"),
        ("../model.bin", "model.bin"),
        ("my%20data/100%25%2Bmodel.bin", "in/my data/100%+model.bin"),
        ("my data/model.bin", "in/my data/model.bin"),
        ("data\\model.bin", "in/data/model.bin"),
        ("%E5%BD%B1.bin", "in/影.bin"),
    ] {
        let text = square.gltf(uri);
        assert_equals_the_glb(&[("in/model.gltf", text.as_bytes()), (path, &square.buffer)]);
    }
}

#[test]
fn a_data_uri_equals_a_file() {
    let base64 = "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAACAPwAAgD8AAAAAAAAAAAAAgD8AAAAAAAABAAIAAAACAAMA";
    for kind in ["octet-stream", "gltf-buffer"] {
        let text = Document::square().gltf(&format!("data:application/{kind};base64,{base64}"));
        assert_equals_the_glb(&[("model.gltf", text.as_bytes())]);
    }
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let square = Document::square();
    let text = format!("\u{feff}{}\r\n", square.gltf("model.bin").replace('\n', "\r\n"));
    assert_equals_the_glb(&[("model.gltf", text.as_bytes()), ("model.bin", &square.buffer)]);
}

#[test]
fn the_contents_say_what_a_file_is_and_not_its_name() {
    assert_equals_the_glb(&[("MODEL.GLTF", &Document::square().glb())]);
}

#[test]
fn unknown_keys_and_optional_extensions_are_ignored() {
    let square = Document::square()
        .with("/extensionsUsed", json!(["ACME_sparkle", "KHR_materials_sheen"]))
        .with("/extensionsRequired", json!(["KHR_materials_sheen"]))
        .with("/nodes/0/extensions", json!({"ACME_sparkle": {"level": 11}}))
        .with("/nodes/0/extras", json!([null]));
    assert_equals_the_glb(&[("model.glb", &square.glb())]);
}

#[test]
fn an_integer_may_be_written_with_a_point() {
    let square = Document::square().with("/nodes/0/mesh", 0.0).with("/accessors/0/count", 4.0);
    assert_equals_the_glb(&[("model.glb", &square.glb())]);
}
