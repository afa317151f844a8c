//! Draco and meshopt geometry, and WebP and KTX2 images.

use draco_core as draco;
use meshoptimizer_rs::{Workspace, codec};
use serde_json::{Value, json};

use crate::document::*;
use crate::refusals::assert_refused;

/// The square's positions and indices in a Draco stream, with a colour whose red is 51 × 255ths.
pub fn with_draco(mut square: Document) -> Document {
    let mut mesh = draco::Mesh::new();
    mesh.set_num_points(4);
    for (kind, format, bytes) in [
        (
            draco::GeometryAttributeType::Position,
            draco::DataType::Float32,
            floats(SQUARE.as_flattened()),
        ),
        (draco::GeometryAttributeType::Color, draco::DataType::Uint8, [51, 0, 255].repeat(4)),
    ] {
        let mut attribute = draco::PointAttribute::new();
        attribute.init(kind, 3, format, false, 4);
        attribute.buffer_mut().write(0, &bytes);
        mesh.add_attribute(attribute);
    }
    mesh.set_num_faces(2);
    mesh.set_faces_from_flat_indices(&[0, 1, 2, 0, 2, 3]);
    let (mut encoder, mut stream) = (draco::MeshEncoder::new(), draco::EncoderBuffer::new());
    encoder.set_mesh(mesh);
    encoder.encode(&draco::EncoderOptions::new(), &mut stream).unwrap();

    let packed = json!({"bufferView": square.view(stream.data()), "attributes": {"POSITION": 0, "COLOR_0": 1}});
    let colors = json!({"componentType": U8, "normalized": true, "type": "VEC3", "count": 4});
    let colors = square.push("accessors", colors);
    square
        .with_attribute("COLOR_0", colors)
        .with("/accessors/0/bufferView", Value::Null)
        .with("/accessors/1/bufferView", Value::Null)
        .with(&format!("{PRIMITIVE}/extensions"), json!({"KHR_draco_mesh_compression": packed}))
        .with("/extensionsRequired", ["KHR_draco_mesh_compression"])
}

/// The square's positions, filtered, and its indices in `mode`.
pub fn with_meshopt(mut square: Document, extension: &str, mode: &str) -> Document {
    let (work, corners) = (&mut Workspace::default(), &[0, 1, 2, 0, 2, 3]);
    let positions =
        codec::encode_filter_exp(4, 12, 16, SQUARE.as_flattened(), codec::ExpMode::Separate, work);
    let version = codec::VertexEncoding::new(extension.starts_with("KHR").into(), 2).unwrap();
    let positions = codec::encode_vertex_buffer(&positions.unwrap(), 4, 12, version, work);
    let encode =
        if mode == "INDICES" { codec::encode_index_sequence } else { codec::encode_index_buffer };
    let indices = encode(corners, codec::IndexEncoding::DEFAULT, work);
    for (view, stream, mut packed) in [
        (
            0,
            positions,
            json!({"byteStride": 12, "count": 4, "mode": "ATTRIBUTES", "filter": "EXPONENTIAL"}),
        ),
        (1, indices, json!({"byteStride": 2, "count": 6, "mode": mode})),
    ] {
        let stored = square.view(&stream.unwrap());
        for key in ["buffer", "byteOffset", "byteLength"] {
            packed[key] = square.json["bufferViews"][stored][key].clone();
        }
        square.json["bufferViews"][view] =
            json!({"buffer": 1, "byteLength": 48, "extensions": {extension: packed}});
    }
    square.with("/extensionsRequired", [extension])
}

/// The textured square, with this image behind an extension.
pub fn with_image(extension: &str, image: &[u8]) -> Document {
    let mut square = Document::textured_square();
    let view = square.view(image);
    let source = square.push("images", json!({"bufferView": view}));
    square
        .with("/textures/0/extensions", json!({extension: {"source": source}}))
        .with("/extensionsRequired", [extension])
}

const TEXEL: [u8; 4] = [10, 200, 30, 90];

/// 2 × 3 of the first `channels` of [`TEXEL`].
pub fn webp(channels: usize) -> Vec<u8> {
    let kind =
        if channels == 4 { image_webp::ColorType::Rgba8 } else { image_webp::ColorType::Rgb8 };
    let mut bytes = Vec::new();
    image_webp::WebPEncoder::new(&mut bytes)
        .encode(&TEXEL[..channels].repeat(6), 2, 3, kind)
        .unwrap();
    bytes
}

/// 2 × 3 of [`TEXEL`], as one UASTC block of a solid colour.
pub fn ktx2() -> Vec<u8> {
    let header = [0, 1, 2, 3, 0, 0, 1, 1, 0];
    let index = [104, 44, 0, 0, 0, 0, 0, 0];
    let level = [160, 0, 16, 0, 16, 0];
    let format = [
        44,
        0,
        2 | 40 << 16,
        166 | 1 << 8 | 2 << 16,
        0x303,
        16,
        0,
        127 << 16 | 3 << 24,
        0,
        0,
        u32::MAX,
    ];
    let words = [&header[..], &index, &level, &format, &[0; 3]].concat();
    let block = 0x17 | u128::from(u32::from_le_bytes(TEXEL)) << 5;
    let words = words.into_iter().flat_map(u32::to_le_bytes);
    b"\xabKTX 20\xbb\r\n\x1a\n".iter().copied().chain(words).chain(block.to_le_bytes()).collect()
}

/// Each triangle's corners. Compression may reorder both.
fn triangles(document: &Document) -> Vec<[[i32; 3]; 3]> {
    let mesh = &document.scene().meshes[0];
    let triangle = |corners: &[u32; 3]| {
        let mut corners =
            corners.map(|at| mesh.positions[at as usize].map(|x| (x * 100.0).round() as i32));
        let first = (0..3).min_by_key(|&at| corners[at]).unwrap();
        corners.rotate_left(first);
        corners
    };
    let mut triangles: Vec<_> = mesh.indices.as_chunks().0.iter().map(triangle).collect();
    triangles.sort();
    triangles
}

#[test]
fn draco_gives_the_same_triangles_and_normalises_its_colours() {
    let square = with_draco(Document::square());
    assert_eq!(triangles(&square), triangles(&Document::square()));
    assert_eq!(square.scene().meshes[0].colors, [[0.2, 0.0, 1.0, 1.0]; 4]);
}

#[test]
fn draco_may_differ_a_little_from_its_accessors_but_not_far() {
    let square = with_draco(Document::square());
    assert_eq!(square.clone().with("/accessors/0/count", 3).scene().triangle_count(), 2);
    assert_refused(square.with("/accessors/1/count", 0).load(), "mesh 0: the Draco data");
}

#[test]
fn meshopt_gives_the_same_triangles() {
    for (extension, mode) in
        [("EXT_meshopt_compression", "TRIANGLES"), ("KHR_meshopt_compression", "INDICES")]
    {
        let square = with_meshopt(Document::square(), extension, mode);
        assert_eq!(triangles(&square), triangles(&Document::square()), "{extension}");
    }
}

#[test]
fn meshopt_that_is_cut_short_or_claims_too_much_is_named() {
    let square = with_meshopt(Document::square(), "EXT_meshopt_compression", "TRIANGLES");
    for (key, value, cause) in [
        ("byteLength", 20, "buffer view 0: its meshopt data is broken"),
        ("count", 50_000_000, "cannot hold 50000000 elements"),
        ("count", 1 << 30, "bytes of meshopt data"),
    ] {
        let pointer = format!("/bufferViews/0/extensions/EXT_meshopt_compression/{key}");
        assert_refused(square.clone().with(&pointer, value).load(), cause);
    }
}

#[test]
fn webp_and_ktx2_are_read_in_place_of_their_fallback() {
    for (extension, image, alpha) in [
        ("EXT_texture_webp", webp(4), 90),
        ("EXT_texture_webp", webp(3), 255),
        ("KHR_texture_basisu", ktx2(), 90),
    ] {
        let images = with_image(extension, &image).scene().images;
        assert_eq!(images, [image::RgbaImage::from_pixel(2, 3, [10, 200, 30, alpha].into())]);
    }
}

#[test]
fn a_ktx2_level_that_claims_too_much_is_left_out() {
    let mut image = ktx2();
    image[101] = 1;
    let warnings = with_image("KHR_texture_basisu", &image).load().unwrap().warnings;
    std::assert_matches!(&warnings[..], [only] if only.contains("image 1 is left out: it claims"));
}
