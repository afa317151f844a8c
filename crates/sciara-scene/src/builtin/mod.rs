//! Generated scenes, the same on every run.

mod buildings;
pub(crate) mod city;
mod crowd;
mod forest;
mod karts;
pub(crate) mod kit;
mod lamps;
pub(crate) mod person;
mod pillars;
pub(crate) mod street;
mod town;
mod trees;

use std::path::Path;

pub use city::city;
pub use crowd::crowd;
pub use forest::forest;
pub use karts::karts;
pub use lamps::lamps;
pub use pillars::pillars;
pub use town::town;

use crate::Scene;
use crate::gltf::{self, Error, Loaded};

/// The names that [`named`] knows.
pub const NAMES: [&str; 7] = ["city", "city-large", "crowd", "forest", "karts", "lamps", "pillars"];

/// The built-in scene of this name.
pub fn named(name: &str) -> Option<Scene> {
    match name {
        "city" => Some(city(3)),
        "city-large" => Some(city(19)),
        "crowd" => Some(crowd(500)),
        "forest" => Some(forest()),
        "karts" => Some(karts()),
        "lamps" => Some(lamps(16)),
        "pillars" => Some(pillars()),
        _ => None,
    }
}

/// The scene that a command line names: one of [`NAMES`], `crowd:COUNT`, `lamps:COUNT`,
/// `town:FOLDER`, or a glTF file.
pub fn open(name: &Path) -> Result<Loaded, Error> {
    let text = name.to_str().unwrap_or_default();
    let refuse = |cause| Err(Error { path: name.into(), cause });
    let scene = match (named(text), text.strip_prefix("town:").map(Path::new)) {
        (Some(scene), _) => scene,
        (_, Some(folder)) if folder.is_dir() => town(folder)?,
        (_, Some(_)) => {
            return refuse("there is no such folder; name the one with the kits".into());
        }
        _ if text.starts_with("lamps:") => match text["lamps:".len()..].parse() {
            Ok(count @ 0..=4096) => lamps(count),
            _ => return refuse("give a number of lamps from 0 to 4096, such as lamps:64".into()),
        },
        _ if text.starts_with("crowd:") => match text["crowd:".len()..].parse() {
            Ok(count @ 0..=20_000) => crowd(count),
            _ => return refuse("give a number of people from 0 to 20000, such as crowd:50".into()),
        },
        _ if name.extension().is_some() || name.exists() => return gltf::load(name),
        _ => {
            return refuse(format!(
                "it is neither a file nor a built-in scene; give a .gltf or .glb file, \
                 town:FOLDER, or one of: {}",
                NAMES.join(", ")
            ));
        }
    };
    Ok(Loaded { scene, warnings: Vec::new() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_town_without_its_kits_names_what_is_missing() {
        let folder = tempfile::tempdir().unwrap();
        let error = |folder: &Path| {
            open(format!("town:{}", folder.display()).as_ref()).unwrap_err().to_string()
        };
        assert!(error(folder.path()).contains("road-intersection.glb"));
        assert!(error(&folder.path().join("absent")).contains("no such folder"));
    }
}
