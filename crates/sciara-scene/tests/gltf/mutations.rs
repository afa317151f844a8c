//! Randomly damaged files never panic, and what loads is safe to index.

use fastrand::Rng;
use sciara_scene::Scene;
use serde_json::{Value, json};

use crate::animation::{animated, morphing, skinned, sliding};
use crate::compression::{ktx2, webp, with_draco, with_image, with_meshopt};
use crate::document::*;
use crate::geometry::sparse;
use crate::nodes::instanced;

const CASES: u64 = 800;

/// Files that between them use all of the reader.
fn originals() -> [Document; 4] {
    let moving = sliding(morphing(skinned(Document::square())), 1);
    let moving = animated(moving, (0, "weights"), "CUBICSPLINE", &[0.0, 1.0], &[0.5; 12]);
    let moving = animated(moving, (2, "rotation"), "LINEAR", &[0.0, 1.0], &[0.5; 8]);
    let meshopt = with_meshopt(
        with_image("EXT_texture_webp", &webp(4)),
        "EXT_meshopt_compression",
        "TRIANGLES",
    );
    [plain(), moving, instanced(meshopt), with_draco(with_image("KHR_texture_basisu", &ktx2()))]
}

fn plain() -> Document {
    let child =
        json!({"mesh": 0, "camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}});
    let parent = json!({"children": [1], "rotation": [0, 0, 0, 1], "scale": [1, 2, 3]});
    sparse(Document::textured_square(), 2)
        .with("/nodes", json!([parent, child]))
        .with("/cameras", json!([{"perspective": {"yfov": 1}}]))
        .with("/extensions", json!({"KHR_lights_punctual": {"lights": [{"type": "directional"}]}}))
        .with("/bufferViews/0/byteStride", 12)
        .with("/accessors/0/byteOffset", 0)
        .with(&format!("{PRIMITIVE}/mode"), 4)
}

fn assert_sound(scene: &Scene) {
    for instance in &scene.instances {
        assert!(instance.mesh < scene.meshes.len() && instance.world_from_mesh.is_finite());
    }
    let played = scene.clone().played_to(0.5);
    for pose in &played.poses {
        let mesh = &scene.meshes[scene.instances[pose.instance].mesh];
        let mut joints = mesh.skin.iter().flatten().flat_map(|influence| influence.joints);
        assert!(
            pose.joints.is_empty() || joints.all(|joint| usize::from(joint) < pose.joints.len())
        );
        assert_eq!(mesh.posed(pose).positions.len(), mesh.positions.len());
    }
    assert_eq!(played.instance_bounds().len(), scene.instances.len());
    for mesh in &scene.meshes {
        let vertices = mesh.positions.len();
        assert!(
            mesh.indices.len() % 3 == 0 && mesh.indices.iter().all(|&at| (at as usize) < vertices)
        );
        assert!(mesh.positions.as_flattened().iter().all(|value| value.is_finite()));
        let morphs = mesh.morphs.iter().flat_map(|it| [it.positions.len(), it.normals.len()]);
        let mut lengths = morphs.chain([mesh.uvs.len(), mesh.normals.len(), mesh.colors.len()]);
        assert!(lengths.all(|length| length == 0 || length == vertices));
        assert!(mesh.skin.iter().all(|set| set.len() == vertices));
        assert!(
            mesh.material.base_color_texture.is_none_or(|used| used.image < scene.images.len())
        );
    }
}

fn assert_survives(damaged: impl Fn(Document, &mut Rng) -> Vec<u8>) {
    for original in originals() {
        assert_one_survives(|random| damaged(original.clone(), random));
    }
}

fn assert_one_survives(damaged: impl Fn(&mut Rng) -> Vec<u8>) {
    let mut loads = 0;
    for seed in 0..CASES {
        let glb = damaged(&mut Rng::with_seed(seed));
        let check = || load(&[("model.glb", &glb)]).map(|loaded| assert_sound(&loaded.scene));
        let result = std::panic::catch_unwind(check).unwrap_or_else(|_| panic!("seed {seed}"));
        loads += u64::from(result.is_ok());
    }
    // Otherwise the damage is too heavy or too light to reach both outcomes.
    assert!((CASES / 20..CASES * 19 / 20).contains(&loads), "{loads} loaded");
}

#[test]
fn changed_bytes_never_panic() {
    assert_survives(|document, random| {
        let mut glb = document.glb();
        // Half of the time only the buffer, which is small beside the JSON.
        let first = if random.bool() { 0 } else { glb.len() - document.buffer.len() };
        for _ in 0..random.u32(1..=3) {
            let at = random.usize(first..glb.len());
            glb[at] = random.u8(..);
        }
        glb
    });
}

fn leaves(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(leaves).collect(),
        Value::Object(members) => members.values_mut().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}

#[test]
fn changed_json_values_never_panic() {
    let awkward = json!([
        0,
        1,
        2,
        3,
        5,
        6,
        255,
        U8,
        U32,
        F32,
        u32::MAX,
        u64::MAX,
        -1,
        1e308,
        1e-320,
        null,
        "",
        "VEC4",
    ]);
    let awkward = awkward.as_array().unwrap();
    assert_survives(|mut document, random| {
        for _ in 0..random.u32(1..=3) {
            *random.choice(leaves(&mut document.json)).unwrap() =
                random.choice(awkward).unwrap().clone();
        }
        document.glb()
    });
}
