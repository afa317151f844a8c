//! Randomly damaged files never panic, and what loads is safe to index.

use fastrand::Rng;
use sciara_scene::Scene;
use serde_json::{Value, json};

use crate::document::*;
use crate::geometry::sparse;

const CASES: u64 = 2000;

/// A file that uses most of the reader.
fn original() -> Document {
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
    for mesh in &scene.meshes {
        let vertices = mesh.positions.len();
        assert!(
            mesh.indices.len() % 3 == 0 && mesh.indices.iter().all(|&at| (at as usize) < vertices)
        );
        assert!(mesh.positions.as_flattened().iter().all(|value| value.is_finite()));
        assert!([0, vertices].contains(&mesh.uvs.len()));
        assert!(
            mesh.material.base_color_texture.is_none_or(|used| used.image < scene.images.len())
        );
    }
}

fn assert_survives(damaged: impl Fn(&mut Rng) -> Vec<u8>) {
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
    let glb = original().glb();
    assert_survives(|random| {
        let mut glb = glb.clone();
        for _ in 0..random.u32(1..=2) {
            let at = random.usize(..glb.len());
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
    let (original, awkward) = (original(), awkward.as_array().unwrap());
    assert_survives(|random| {
        let mut document = original.clone();
        for _ in 0..random.u32(1..=3) {
            *random.choice(leaves(&mut document.json)).unwrap() =
                random.choice(awkward).unwrap().clone();
        }
        document.glb()
    });
}
