//! Outside models, from many exporters.

use std::path::PathBuf;

use sciara_scene::gltf;

#[test]
#[ignore = "needs SCIARA_ASSETS, a folder of outside models; `make test` runs it when that is set"]
fn outside_models_load_whole_with_their_triangles() {
    let assets =
        PathBuf::from(std::env::var_os("SCIARA_ASSETS").expect("SCIARA_ASSETS is not set"));
    let inventory = std::fs::read_to_string(assets.join("INVENTORY.tsv")).unwrap();
    let (mut refused, mut wrong) = (Vec::new(), Vec::new());
    for row in inventory.lines().skip(1) {
        let [name, triangles, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        match gltf::load(&assets.join(name)) {
            Ok(gltf::Loaded { scene, warnings }) => {
                let scene = scene.played_to(0.7);
                let (found, bounds) = (scene.triangle_count(), scene.bounds());
                if found.to_string() != triangles
                    || !warnings.is_empty()
                    || !bounds.radius().is_finite()
                {
                    wrong.push(format!("{name}: {found} of {triangles}, {bounds:?}, {warnings:?}"));
                }
            }
            Err(error) => refused.push(error),
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    let names: Vec<_> = refused.iter().map(|error| error.path.file_stem().unwrap()).collect();
    assert_eq!(names, ["Compatibility_04", "Compatibility_05"], "{refused:#?}");
}
