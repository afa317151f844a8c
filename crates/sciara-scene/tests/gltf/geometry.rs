//! Primitives, and the accessors that hold them.

use serde_json::{Value, json};

use crate::document::*;

fn with_indices(mode: u32, indices: &[u8]) -> Document {
    let mut square = Document::square();
    let accessor = square.accessor(indices, U8, "SCALAR", indices.len());
    square.with(&format!("{PRIMITIVE}/indices"), accessor).with(&format!("{PRIMITIVE}/mode"), mode)
}

#[test]
fn a_strip_keeps_one_winding() {
    assert_eq!(with_indices(5, &[0, 1, 3, 2]).scene().meshes[0].indices, [0, 1, 3, 1, 2, 3]);
}

#[test]
fn a_fan_shares_its_first_vertex() {
    assert_eq!(with_indices(6, &[3, 0, 1, 2]).scene().meshes[0].indices, [0, 1, 3, 1, 2, 3]);
}

#[test]
fn points_lines_and_unfinished_triangles_are_left_out() {
    for mode in 0..4 {
        assert!(with_indices(mode, &[0, 1, 2, 3]).scene().instances.is_empty(), "mode {mode}");
    }
    for mode in 4..7 {
        assert!(with_indices(mode, &[0, 1]).scene().instances.is_empty(), "mode {mode}");
    }
}

#[test]
fn without_indices_the_vertices_are_taken_in_order() {
    let square =
        Document::square().with("/meshes/0/primitives", json!([{"attributes": {"POSITION": 0}}]));
    assert_eq!(square.scene().meshes[0].indices, [0, 1, 2]);
}

#[test]
fn indices_may_have_32_bits() {
    let mut square = Document::square();
    let indices = square.accessor(&[0, 70_000, 3].map(u32::to_le_bytes).concat(), U32, "SCALAR", 3);
    let positions = square.accessor(&vec![0; 12 * 70_001], F32, "VEC3", 70_001);
    let square =
        square.with(&format!("{PRIMITIVE}/indices"), indices).with_attribute("POSITION", positions);
    assert_eq!(square.scene().meshes[0].indices, [0, 70_000, 3]);
}

#[test]
fn interleaved_attributes_are_taken_apart() {
    let normals = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0, 0.6, 0.8]];
    let vertices: Vec<_> = (0..4).flat_map(|at| [normals[at], SQUARE[at]]).flatten().collect();
    let mut square = Document::square();
    let view = square.view(&floats(&vertices));
    let [normal, position] = [0, 12].map(|offset| {
        let accessor = json!({
            "bufferView": view, "byteOffset": offset, "componentType": F32, "type": "VEC3", "count": 4,
        });
        square.push("accessors", accessor)
    });
    let scene = square
        .with(&format!("/bufferViews/{view}/byteStride"), 24)
        .with_attribute("NORMAL", normal)
        .with_attribute("POSITION", position)
        .scene();
    assert_eq!(scene.meshes[0].positions, SQUARE);
    assert_eq!(scene.meshes[0].normals, normals);
}

/// The square with one position replaced by (7, 8, 9).
pub fn sparse(mut square: Document, vertex: u8) -> Document {
    let (indices, values) = (square.view(&[vertex]), square.view(&floats(&[7.0, 8.0, 9.0])));
    let sparse = json!({
        "count": 1,
        "indices": {"bufferView": indices, "componentType": U8},
        "values": {"bufferView": values},
    });
    square.with("/accessors/0/sparse", sparse)
}

#[test]
fn sparse_values_replace_stored_ones_or_zeros() {
    let square = sparse(Document::square(), 2);
    assert_eq!(
        square.scene().meshes[0].positions,
        [SQUARE[0], SQUARE[1], [7.0, 8.0, 9.0], SQUARE[3]]
    );
    let unstored = square.with("/accessors/0/bufferView", Value::Null).scene();
    assert_eq!(unstored.meshes[0].positions, [[0.0; 3], [0.0; 3], [7.0, 8.0, 9.0], [0.0; 3]]);
}

#[test]
fn quantised_positions_are_scaled_only_if_normalised() {
    let mut square = Document::square();
    let bytes = [i16::MIN, 0, i16::MAX].map(i16::to_le_bytes).concat().repeat(4);
    let accessor = square.accessor(&bytes, I16, "VEC3", 4);
    let square = square
        .with_attribute("POSITION", accessor)
        .with("/extensionsRequired", json!(["KHR_mesh_quantization"]));
    assert_eq!(square.scene().meshes[0].positions[3], [-32768.0, 0.0, 32767.0]);
    let normalised = square.with(&format!("/accessors/{accessor}/normalized"), true);
    assert_eq!(normalised.scene().meshes[0].positions[3], [-1.0, 0.0, 1.0]);
}

#[test]
fn a_colour_with_no_alpha_is_solid() {
    let mut square = Document::square();
    let colors = square.accessor(&[255, 51, 0].repeat(4), U8, "VEC3", 4);
    let square = square
        .with_attribute("COLOR_0", colors)
        .with(&format!("/accessors/{colors}/normalized"), true);
    assert_eq!(square.scene().meshes[0].colors, [[1.0, 0.2, 0.0, 1.0]; 4]);
}

#[test]
fn a_normal_that_is_not_a_number_is_taken_as_none() {
    let mut square = Document::square();
    let normals = square.accessor(&floats(&[f32::NAN; 12]), F32, "VEC3", 4);
    assert_eq!(square.with_attribute("NORMAL", normals).scene().meshes[0].normals, [[0.0; 3]; 4]);
}

#[test]
fn only_a_black_one_sided_shell_that_is_inside_out_is_an_outline() {
    let is_outline = |indices: &[u8], grey: f32, double_sided: bool| {
        let pbr = json!({"baseColorFactor": [grey, grey, grey, 1]});
        let tetrahedron = sparse(with_indices(4, indices), 2)
            .with("/materials", json!([{"pbrMetallicRoughness": pbr, "doubleSided": double_sided}]))
            .with(&format!("{PRIMITIVE}/material"), 0);
        tetrahedron.scene().meshes[0].is_outline
    };
    let mut faces = [0, 1, 3, 0, 2, 1, 0, 3, 2, 1, 2, 3];
    assert!(is_outline(&faces, 0.0, false));
    assert!(!is_outline(&faces, 0.5, false) && !is_outline(&faces, 0.0, true));
    assert!(!is_outline(&faces[..3], 0.0, false));
    faces.reverse();
    assert!(!is_outline(&faces, 0.0, false));
}
