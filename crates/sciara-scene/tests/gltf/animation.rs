//! Animations, skins and morph targets.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{DVec3, Vec3};
use sciara_scene::{Light, Scene};
use serde_json::{Value, json};

use crate::document::*;
use crate::refusals::assert_refused;

/// Adds an animation of one property of one node.
pub fn animated(
    mut document: Document,
    (node, path): (usize, &str),
    interpolation: &str,
    seconds: &[f32],
    values: &[f32],
) -> Document {
    let (kind, width) = match path {
        "weights" => ("SCALAR", 1),
        "rotation" => ("VEC4", 4),
        _ => ("VEC3", 3),
    };
    let input = document.accessor(&floats(seconds), F32, "SCALAR", seconds.len());
    let output = document.accessor(&floats(values), F32, kind, values.len() / width);
    let animation = json!({
        "name": path,
        "channels": [{"sampler": 0, "target": {"node": node, "path": path}}],
        "samplers": [{"input": input, "output": output, "interpolation": interpolation}],
    });
    document.push("animations", animation);
    document
}

/// Moves a node along X, from 0 at 1 s to 8 at 3 s.
pub fn sliding(document: Document, node: usize) -> Document {
    animated(
        document,
        (node, "translation"),
        "LINEAR",
        &[1.0, 3.0],
        &[0.0, 0.0, 0.0, 8.0, 0.0, 0.0],
    )
}

/// Corner 2 is carried by the second joint, and corner 3 by both, with weights that add up to 2.
/// The joints are new nodes, outside the scene: one at rest, and its child bound at y = 1.
pub fn skinned(mut square: Document) -> Document {
    let joints = square.accessor(&[0, 9, 9, 9, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0], U8, "VEC4", 4);
    let weights = [[1.0, 0.0, 0.0, 0.0], [0.0; 4], [1.0, 0.0, 0.0, 0.0], [1.0, 1.0, 0.0, 0.0]];
    let weights = square.accessor(&floats(weights.as_flattened()), F32, "VEC4", 4);
    let bound = [0.0, -1.0].map(|y| glam::Mat4::from_translation(Vec3::Y * y).to_cols_array());
    let bound = square.accessor(&floats(bound.as_flattened()), F32, "MAT4", 2);
    let child = square.push("nodes", json!({"translation": [0, 1, 0]}));
    let parent = square.push("nodes", json!({"children": [child]}));
    square.push("skins", json!({"joints": [parent, child], "inverseBindMatrices": bound}));
    square
        .with_attribute("JOINTS_0", joints)
        .with_attribute("WEIGHTS_0", weights)
        .with("/nodes/0/skin", 0)
}

/// Two targets: one lifts corner 2 along Z, and the other slides every corner along X.
pub fn morphing(mut square: Document) -> Document {
    let changes = [[[0.0; 3], [0.0; 3], [0.0, 0.0, 1.0], [0.0; 3]], [[1.0, 0.0, 0.0]; 4]];
    let targets = changes
        .map(|it| json!({"POSITION": square.accessor(&floats(it.as_flattened()), F32, "VEC3", 4)}));
    square
        .with(&format!("{PRIMITIVE}/targets"), json!(targets))
        .with("/meshes/0/weights", [0.5, 0.0])
}

/// Where a corner of the first instance is, which the scene's bounds must hold.
fn corner(scene: &Scene, vertex: usize) -> DVec3 {
    let mesh = scene.meshes[0].posed(&scene.poses.first().cloned().unwrap_or_default());
    let at = Vec3::from(mesh.positions[vertex]).as_dvec3();
    let (at, bounds) = (scene.instances[0].world_from_mesh.transform_point3(at), scene.bounds());
    assert!(at.clamp(bounds.min, bounds.max).abs_diff_eq(at, 1e-9), "{at} is outside {bounds:?}");
    at
}

#[track_caller]
fn assert_corner(document: &Document, seconds: f64, vertex: usize, expected: [f64; 3]) {
    let found = corner(&document.scene().played_to(seconds), vertex);
    assert!(found.abs_diff_eq(expected.into(), 1e-5), "at {seconds} s: {found}");
}

#[test]
fn a_linear_track_waits_for_its_first_key_and_repeats_after_its_last() {
    let square = sliding(Document::square(), 0);
    for (seconds, x) in [(0.5, 0.0), (1.5, 2.0), (3.0, 8.0), (5.0, 4.0), (-0.5, 6.0)] {
        assert_corner(&square, seconds, 0, [x, 0.0, 0.0]);
    }
}

#[test]
fn a_step_changes_at_its_key() {
    let scales = [[1.0; 3], [2.0; 3], [3.0; 3]];
    let square =
        animated(Document::square(), (0, "scale"), "STEP", &[0.0, 0.1, 1.0], scales.as_flattened());
    for (seconds, x) in [(0.099, 1.0), (0.1, 2.0), (0.9, 2.0)] {
        assert_corner(&square, seconds, 1, [x, 0.0, 0.0]);
    }
}

#[test]
fn a_spline_follows_its_tangents() {
    // x = t³, from t = 0 to 2. The outer tangents are unused.
    let keys = [99.0, 0.0, 0.0, 12.0, 8.0, 99.0].map(|x| [x, 0.0, 0.0]);
    let square = animated(
        Document::square(),
        (0, "translation"),
        "CUBICSPLINE",
        &[0.0, 2.0],
        keys.as_flattened(),
    );
    for seconds in [0.0, 0.5, 1.5, 2.0] {
        assert_corner(&square, seconds, 0, [seconds.powi(3), 0.0, 0.0]);
    }
}

#[test]
fn a_rotation_turns_evenly_by_the_shorter_way() {
    let keys = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, -FRAC_1_SQRT_2, -FRAC_1_SQRT_2];
    let square = animated(Document::square(), (0, "rotation"), "LINEAR", &[0.0, 3.0], &keys);
    assert_corner(&square, 1.0, 1, [0.75f64.sqrt(), 0.5, 0.0]);
}

#[test]
fn a_pointer_to_a_node_is_played_and_one_to_anything_else_is_not() {
    for (pointer, x) in [("/nodes/0/translation", 4.0), ("/materials/0/emissiveFactor", 0.0)] {
        let target = json!({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": pointer}}});
        let square = sliding(Document::square(), 0).with("/animations/0/channels/0/target", target);
        assert_corner(&square, 2.0, 0, [x, 0.0, 0.0]);
    }
}

#[test]
fn animations_play_together_unless_they_share_a_node_or_one_is_chosen() {
    let nodes = json!([{"children": [1]}, {"mesh": 0}]);
    let square = sliding(sliding(Document::square().with("/nodes", nodes), 0), 1);
    let square = animated(square, (1, "scale"), "STEP", &[0.0], &[5.0; 3]);
    assert_corner(&square, 2.0, 1, [9.0, 0.0, 0.0]);
    let mut scene = square.scene();
    for (choice, x) in [("scale", 5.0), ("2", 5.0)] {
        scene.script.choose(choice).unwrap();
        assert_eq!(corner(&scene.clone().played_to(2.0), 1).x, x);
    }
    assert!(scene.script.choose("3").unwrap_err().contains("\"scale\""));
}

#[test]
fn cameras_and_lights_follow_their_nodes() {
    let square = Document::square()
        .with("/cameras", json!([{"perspective": {"yfov": 1}}]))
        .with("/extensions", json!({"KHR_lights_punctual": {"lights": [{"type": "point"}]}}))
        .with("/nodes/0/camera", 0)
        .with("/nodes/0/extensions", json!({"KHR_lights_punctual": {"light": 0}}));
    let scene = sliding(square, 0).scene().played_to(2.0);
    let [Light::Lamp(lamp)] = scene.lights[..] else { panic!("{:?}", scene.lights) };
    assert_eq!([scene.cameras[0].eye.x, lamp.position.x], [4.0; 2]);
}

#[test]
fn a_skin_follows_its_joints_and_not_its_node() {
    let square = sliding(skinned(Document::square()), 1).with("/nodes/0/translation", [0, 0, 50]);
    // The child joint has slid 4 m, and dropped from y = 1 to 0.
    for (vertex, expected) in
        [[0.0; 3], [1.0, 0.0, 0.0], [5.0, 0.0, 0.0], [2.0, 0.5, 0.0]].into_iter().enumerate()
    {
        assert_corner(&square, 2.0, vertex, expected);
    }
}

#[test]
fn a_skeleton_far_from_the_origin_keeps_its_precision() {
    let square =
        skinned(Document::square()).with("/nodes/2/translation", [6_378_137.001, 0.0, 0.0]);
    assert_corner(&square, 0.0, 2, [6_378_138.001, 1.0, 0.0]);
}

#[test]
fn a_second_set_of_joints_shares_the_weight() {
    let mut square = skinned(Document::square()).with("/nodes/1/translation", [0, 1, 6]);
    let joints = square.accessor(&[1; 16], U8, "VEC4", 4);
    let weights = square.accessor(&floats(&[0.5; 16]), F32, "VEC4", 4);
    let square = square.with_attribute("JOINTS_1", joints).with_attribute("WEIGHTS_1", weights);
    assert_corner(&square, 0.0, 0, [0.0, 0.0, 4.0]);
}

#[test]
fn morph_weights_come_from_the_mesh_then_the_node_then_the_animation() {
    let square = morphing(Document::square());
    assert_corner(&square, 0.0, 2, [1.0, 1.0, 0.5]);
    let square = square.with("/nodes/0/weights", [0.0, -2.0]);
    assert_corner(&square, 0.0, 2, [-1.0, 1.0, 0.0]);
    let square = animated(square, (0, "weights"), "LINEAR", &[0.0, 2.0], &[0.0, 0.0, 4.0, 6.0]);
    assert_corner(&square, 1.0, 2, [4.0, 1.0, 2.0]);
}

#[test]
fn a_mesh_is_morphed_before_it_is_skinned() {
    let square = morphing(skinned(Document::square())).with("/nodes/2/scale", [1, 1, 10]);
    assert_corner(&square, 0.0, 2, [1.0, 1.0, 5.0]);
}

#[test]
fn a_broken_skin_or_animation_is_named() {
    let square = sliding(skinned(Document::square()), 1);
    let cases: [(_, Value, _); 7] = [
        ("/skins/0/joints", json!([2]), "skin 0: joint 1 is out of range"),
        ("/skins/0/joints", json!([2, 1, 1]), "skin 0: it has 2 matrices for 3 joints"),
        ("/skins/0/joints", json!([2, 9]), "skin 0: node 9 is out of range"),
        ("/nodes/1/children", json!([2]), "skin 0: node 2 is in a cycle"),
        ("/nodes/0/skin", json!(1), "node 0: skin 1 is out of range"),
        ("/animations/0/channels/0/target/node", json!(9), "animation 0: node 9 is out of range"),
        ("/accessors/6/count", json!(1), "animation 0: accessor 6 is too short for 2 keys"),
    ];
    for (pointer, value, cause) in cases {
        assert_refused(square.clone().with(pointer, value).load(), cause);
    }
    let backwards = animated(Document::square(), (0, "scale"), "STEP", &[1.0, 0.0], &[1.0; 6]);
    assert_refused(backwards.load(), "go backwards");
}
