//! Reads glTF 2.0 and GLB files.
//!
//! The schema is our own so that node transforms stay f64, and so that a broken file gives an
//! error that names the part.

mod accessor;
mod animations;
mod container;
mod draco;
mod images;
mod lights;
mod limits;
mod materials;
mod meshes;
mod meshopt;
mod nodes;
mod schema;
mod skins;
mod tree;

use std::path::{Path, PathBuf};

use crate::Scene;
use container::File;
use images::Images;
use tree::Tree;

/// Extensions that a file may require, besides those that only change shading.
const UNDERSTOOD: [&str; 10] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_basisu",
    "KHR_texture_transform",
];

/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
#[error("cannot load {}: {cause}", path.display())]
pub struct Error {
    /// The file.
    pub path: PathBuf,
    /// The part at fault, and what to do.
    pub cause: String,
}

/// A file's scene, and what of the file is not in it.
#[derive(Debug)]
pub struct Loaded {
    /// The default scene.
    pub scene: Scene,
    /// One sentence for each thing left out.
    pub warnings: Vec<String>,
}

/// Reads the default scene of a `.gltf` or `.glb` file, at rest: [`Scene::played_to`] animates it.
pub fn load(path: &Path) -> Result<Loaded, Error> {
    File::open(path).and_then(read).map_err(|cause| Error { path: path.into(), cause })
}

/// The same for a file's `bytes`. It opens no other file, and `name` is only for errors.
pub fn load_bytes(name: &Path, bytes: &[u8]) -> Result<Loaded, Error> {
    File::parse(bytes, None).and_then(read).map_err(|cause| Error { path: name.into(), cause })
}

/// What is wrong with a file, in words.
type Fallible<T> = Result<T, String>;

fn read(file: File) -> Fallible<Loaded> {
    let tree = Tree::of(&file.root)?;
    let used = tree.meshes(&file.root)?;
    limits::check_claims(&file.root, &tree, &used)?;
    let images = Images::find(&file, &used)?;
    let (meshes, images) = rayon::join(|| meshes::read(&file, &used), || images.decode());
    let (meshes, primitives) = meshes?;
    let mut scene = Scene { meshes, ..Scene::default() };
    let warnings = images.add_to(&mut scene);
    nodes::place_all(&file, tree, &primitives, &mut scene)?;
    Ok(Loaded { scene, warnings })
}

fn check_supported(root: &schema::Root) -> Fallible<()> {
    let asset = &root.asset;
    let too_new = asset.min_version.as_ref().filter(|&version| version != "2.0");
    if let Some(version) = too_new.or(Some(&asset.version).filter(|v| !v.starts_with("2."))) {
        return Err(format!("it needs glTF {version}; export it as glTF 2.0"));
    }
    let unknown = |name: &&String| {
        !UNDERSTOOD.contains(&name.as_str()) && !name.starts_with("KHR_materials_")
    };
    match root.extensions_required.iter().find(unknown) {
        Some(name) => Err(format!("it requires {name}, which is unsupported; export it without")),
        None => Ok(()),
    }
}

/// Follows one of the file's references.
fn item<'a, T>(list: &'a [T], index: usize, kind: &str) -> Fallible<&'a T> {
    list.get(index).ok_or_else(|| {
        format!("{kind} {index} is out of range: the file has {}; export it again", list.len())
    })
}
