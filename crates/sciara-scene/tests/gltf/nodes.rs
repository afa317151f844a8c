//! The node tree, and the meshes, cameras and lights that it places.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::DVec3;
use sciara_scene::{Lens, Light, Scene};
use serde_json::{Value, json};

use crate::document::*;

/// A quarter turn that takes +Z to +Y, so that cameras and lights face down.
const FACE_DOWN: [f64; 4] = [-FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2];

fn with_nodes(nodes: Value) -> Document {
    Document::square().with("/nodes", nodes)
}

fn origins(scene: &Scene) -> Vec<[f64; 3]> {
    scene.instances.iter().map(|placed| placed.world_from_mesh.w_axis.truncate().into()).collect()
}

#[test]
fn a_child_is_scaled_then_turned_then_moved_by_its_parent() {
    let scene = with_nodes(json!([
        {"translation": [10, 20, 30], "rotation": FACE_DOWN, "scale": [1, 2, 3], "children": [1]},
        {"matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 1, 1, 1], "mesh": 0},
    ]))
    .scene();
    assert!(DVec3::from(origins(&scene)[0]).abs_diff_eq(DVec3::new(11.0, 23.0, 28.0), 1e-12));
}

#[test]
fn translations_keep_the_precision_of_f64() {
    let scene = with_nodes(json!([
        {"translation": [6_378_137.001, 0, 0], "children": [1]},
        {"translation": [0.0001, 0, 0], "mesh": 0},
    ]))
    .scene();
    assert_eq!(origins(&scene), [[6_378_137.001 + 0.0001, 0.0, 0.0]]);
}

#[test]
fn a_mesh_is_stored_once_and_counted_for_each_instance() {
    let square = with_nodes(json!([{"mesh": 0, "children": [1, 2]}, {"mesh": 0}, {"mesh": 0}]));
    let primitive = square.json.pointer(PRIMITIVE).unwrap().clone();
    let scene = square.with("/meshes/0/primitives", json!([primitive, primitive])).scene();
    assert_eq!((scene.meshes.len(), scene.instances.len(), scene.triangle_count()), (2, 6, 12));
}

#[test]
fn only_the_default_scene_is_placed() {
    let nodes = [1, 2, 3].map(|x| json!({"mesh": 0, "translation": [x, 0, 0]}));
    let two = with_nodes(json!(nodes)).with("/scenes", json!([{"nodes": [0]}, {"nodes": [1]}]));
    assert_eq!(origins(&two.scene()), [[1.0, 0.0, 0.0]]);
    assert_eq!(origins(&two.with("/scene", 1).scene()), [[2.0, 0.0, 0.0]]);
}

#[test]
fn a_very_deep_tree_does_not_overflow_the_stack() {
    let link = |child| json!({"children": [child], "translation": [1, 0, 0]});
    let chain = (1..=50_000).map(link).chain([json!({"mesh": 0})]).collect();
    assert_eq!(origins(&with_nodes(chain).scene()), [[50_000.0, 0.0, 0.0]]);
}

#[test]
fn cameras_keep_their_order_lens_and_pose_but_not_their_scale() {
    let lenses = json!([
        {"type": "perspective", "perspective": {"yfov": 0.7, "znear": 0.1}},
        {"type": "orthographic", "orthographic": {"xmag": 4, "ymag": 3, "znear": 0, "zfar": 9}},
    ]);
    let nodes = json!([
        {"mesh": 0, "translation": [0, 5, 0], "children": [1, 2]},
        {"camera": 1},
        {"camera": 0, "translation": [1, 2, 3], "rotation": FACE_DOWN, "scale": [2, 3, 4]},
    ]);
    let cameras = with_nodes(nodes).with("/cameras", lenses).scene().cameras;
    let [first, second] = cameras[..] else { panic!("{cameras:?}") };
    assert_eq!(first.lens, Lens::Perspective { fov_radians: 0.7 });
    assert_eq!(second.lens, Lens::Orthographic { half_height: 3.0 });
    assert_eq!(first.eye, DVec3::new(1.0, 7.0, 3.0));
    assert!(first.forward().abs_diff_eq(DVec3::NEG_Y, 1e-12));
    assert!(first.world_from_view.y_axis.abs_diff_eq(DVec3::NEG_Z, 1e-12));
}

#[test]
fn a_directional_light_shines_down_its_minus_z_and_keeps_its_number() {
    let light = |index| json!({"KHR_lights_punctual": {"light": index}});
    let nodes = json!([
        {"rotation": FACE_DOWN, "scale": [5, 5, 5], "extensions": light(1), "children": [1]},
        {"extensions": light(0)},
    ]);
    let lights = json!({"lights": [{"type": "point"}, {"type": "directional"}]});
    let scene =
        with_nodes(nodes).with("/extensions", json!({"KHR_lights_punctual": lights})).scene();
    let [Light::Lamp(_), Light::Sun(sun)] = scene.lights[..] else { panic!("{:?}", scene.lights) };
    assert!(sun.towards.abs_diff_eq(DVec3::Y, 1e-12));
}

#[test]
fn a_spot_has_its_place_cone_range_and_colour_and_a_bad_one_is_named() {
    let with_spot = |spot| {
        let used = json!({"KHR_lights_punctual": {"light": 0}});
        let nodes = json!([{"rotation": FACE_DOWN, "translation": [1, 2, 3], "extensions": used}]);
        with_nodes(nodes).with("/extensions", json!({"KHR_lights_punctual": {"lights": [spot]}}))
    };
    let spot = json!({"type": "spot", "range": 7, "intensity": 4, "color": [1, 0.5, 0], "spot": {"outerConeAngle": 1.5712}});
    let [Light::Lamp(lamp)] = with_spot(spot).scene().lights[..] else { panic!("no lamp") };
    let cone = lamp.cone.unwrap();
    assert_eq!(
        (lamp.position, lamp.range, lamp.color.into()),
        (DVec3::new(1.0, 2.0, 3.0), 7.0, [4.0, 2.0, 0.0])
    );
    assert!(
        cone.direction.abs_diff_eq(DVec3::NEG_Y, 1e-12)
            && cone.outer_radians == std::f64::consts::FRAC_PI_2
    );

    for (spot, cause) in [
        (json!({"type": "spot", "range": -1}), "light 0 has a range of -1"),
        (json!({"type": "spot", "spot": {"outerConeAngle": -0.2}}), "light 0 has cone angles"),
        (json!({"type": "area"}), "light 0 has the type"),
    ] {
        assert!(with_spot(spot).load().unwrap_err().to_string().contains(cause), "{cause}");
    }
}

/// Node 0 drawn twice, by a new accessor of translations.
pub fn instanced(mut square: Document) -> Document {
    let moves = square.accessor(&floats(&[1.0, 0.0, 0.0, 0.0, 2.0, 0.0]), F32, "VEC3", 2);
    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": moves}}});
    square.with("/nodes/0/extensions", instancing)
}

#[test]
fn gpu_instances_are_placed_within_their_node() {
    let mut square = instanced(Document::square()).with("/nodes/0/scale", [10; 3]);
    let turns = [0, 0, 0, i16::MAX, 0, 0, i16::MAX, 0].map(i16::to_le_bytes).concat();
    let turns = square.accessor(&turns, I16, "VEC4", 2);
    let square = square
        .with(&format!("/accessors/{turns}/normalized"), true)
        .with("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/ROTATION", turns);
    let scene = square.scene();
    assert_eq!(origins(&scene), [[10.0, 0.0, 0.0], [0.0, 20.0, 0.0]]);
    assert_eq!(scene.instances[1].world_from_mesh.x_axis.x, -10.0);
    let uneven = square.with(&format!("/accessors/{turns}/count"), 1);
    crate::refusals::assert_refused(uneven.load(), "node 0: ROTATION has 1 values for 2 instances");
}
