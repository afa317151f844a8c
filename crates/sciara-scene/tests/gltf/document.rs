//! Writes glTF and GLB files, and loads them.

use sciara_scene::Scene;
use sciara_scene::gltf::{self, Loaded};
use serde_json::{Value, json};

pub const U8: u32 = 5121;
pub const I16: u32 = 5122;
pub const U16: u32 = 5123;
pub const U32: u32 = 5125;
pub const F32: u32 = 5126;

pub const SQUARE: [[f32; 3]; 4] =
    [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]];
pub const PRIMITIVE: &str = "/meshes/0/primitives/0";

/// A file's JSON and its one buffer.
#[derive(Clone)]
pub struct Document {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Document {
    /// One node with one square. Accessor 0 holds its positions, and accessor 1 its indices.
    pub fn square() -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
            "accessors": [],
            "bufferViews": [],
        });
        let mut square = Self { json, buffer: Vec::new() };
        square.accessor(&floats(SQUARE.as_flattened()), F32, "VEC3", 4);
        square.accessor(&[0u16, 1, 2, 0, 2, 3].map(u16::to_le_bytes).concat(), U16, "SCALAR", 6);
        square
    }

    /// The square with a cutout material, whose texture is the 2 × 1 [`png`] in the buffer.
    pub fn textured_square() -> Self {
        let mut square = Self::square();
        let uvs =
            square.accessor(&floats(&[0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0]), F32, "VEC2", 4);
        let image = square.view(&png());
        let pbr = json!({"baseColorTexture": {"index": 0}});
        square
            .with_attribute("TEXCOORD_0", uvs)
            .with(&format!("{PRIMITIVE}/material"), 0)
            .with("/materials", json!([{"alphaMode": "MASK", "pbrMetallicRoughness": pbr}]))
            .with("/textures", json!([{"source": 0, "sampler": 0}]))
            .with("/samplers", json!([{"wrapS": 33071, "wrapT": 33648}]))
            .with("/images", json!([{"bufferView": image, "mimeType": "image/png"}]))
    }

    /// Sets the member of an object that a JSON pointer names.
    pub fn with(mut self, pointer: &str, value: impl Into<Value>) -> Self {
        let (object, key) = pointer.rsplit_once('/').unwrap();
        self.json.pointer_mut(object).unwrap()[key] = value.into();
        self
    }

    pub fn with_attribute(self, name: &str, accessor: usize) -> Self {
        self.with(&format!("{PRIMITIVE}/attributes/{name}"), accessor)
    }

    /// Appends to one of the top-level lists, and returns the index.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        if self.json[list].is_null() {
            self.json[list] = json!([]);
        }
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(padded(bytes, 0));
        self.push("bufferViews", view)
    }

    pub fn accessor(&mut self, bytes: &[u8], component: u32, kind: &str, count: usize) -> usize {
        let view = self.view(bytes);
        let accessor =
            json!({"bufferView": view, "componentType": component, "type": kind, "count": count});
        self.push("accessors", accessor)
    }

    /// The text of a `.gltf` file whose buffer is at `uri`.
    pub fn gltf(&self, uri: &str) -> String {
        let buffers = json!([{"byteLength": self.buffer.len(), "uri": uri}]);
        format!("{:#}", self.clone().with("/buffers", buffers).json)
    }

    pub fn glb(&self) -> Vec<u8> {
        let json = self.clone().with("/buffers", json!([{"byteLength": self.buffer.len()}])).json;
        let json = padded(json.to_string().as_bytes(), b' ');
        let word = |value: usize| (value as u32).to_le_bytes();
        let header = [*b"glTF", word(2), word(28 + json.len() + self.buffer.len())].concat();
        let chunk = |kind: &[u8], bytes: &[u8]| [&word(bytes.len()), kind, bytes].concat();
        [header, chunk(b"JSON", &json), chunk(b"BIN\0", &self.buffer)].concat()
    }

    pub fn load(&self) -> Result<Loaded, gltf::Error> {
        load(&[("model.glb", &self.glb())])
    }

    #[track_caller]
    pub fn scene(&self) -> Scene {
        let Loaded { scene, warnings } = self.load().unwrap();
        assert!(warnings.is_empty(), "{warnings:?}");
        scene
    }
}

/// Writes files into a new folder, and loads the first.
pub fn load(files: &[(&str, &[u8])]) -> Result<Loaded, gltf::Error> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    gltf::load(&folder.path().join(files[0].0))
}

pub fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// A clear red texel, then a solid green one.
pub const TEXELS: [u8; 8] = [255, 0, 0, 0, 0, 255, 0, 255];

pub fn png() -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let image = image::RgbaImage::from_raw(2, 1, TEXELS.into()).unwrap();
    image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn padded(bytes: &[u8], filler: u8) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes.resize(bytes.len().next_multiple_of(4), filler);
    bytes
}
