//! `--time` and `--animation`.

use serde_json::json;

use crate::folder::*;

/// The yard, whose roof is morphed 4 m to the left over 2 s by its second animation.
fn animated_yard() -> Folder {
    let folder = Folder::new();
    let numbers = [[-4f32, 0.0, 0.0].repeat(4), vec![0.0, 2.0, 0.0, 1.0]].concat();
    folder.write("moves.bin", numbers.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>());
    let mut yard = yard();
    let mut add = |list: &str, item| yard[list].as_array_mut().unwrap().push(item);
    add("buffers", json!({"uri": "moves.bin", "byteLength": 64}));
    add("bufferViews", json!({"buffer": 1, "byteLength": 64}));
    for (offset, kind, count) in
        [(0, "VEC3", 4), (48, "SCALAR", 2), (56, "SCALAR", 2), (56, "SCALAR", 1)]
    {
        add(
            "accessors",
            json!({"bufferView": 1, "byteOffset": offset, "componentType": 5126, "type": kind, "count": count}),
        );
    }
    yard["meshes"][0]["primitives"][0]["targets"] = json!([{"POSITION": 1}]);
    let animation = |name, input, output| {
        json!({
            "name": name,
            "channels": [{"sampler": 0, "target": {"node": 1, "path": "weights"}}],
            "samplers": [{"input": input, "output": output}],
        })
    };
    yard["animations"] = json!([animation("stay", 4, 4), animation("slide", 2, 3)]);
    folder.write("yard.gltf", yard.to_string());
    folder
}

#[test]
fn the_shadow_follows_the_chosen_animation() {
    let folder = animated_yard();
    for (options, expected) in [("", [u16::MAX, 0]), ("--animation slide", [0, u16::MAX])] {
        folder.run(&format!("render {YARD} -o out.png --show visibility --time 2 {options}"));
        let picture = folder.grey16("out.png");
        assert_eq!([LEFT_OF_ROOF, RIGHT_OF_ROOF].map(|pixel| picture[pixel][0]), expected);
    }
}

#[test]
fn an_unknown_animation_is_refused_with_the_known_ones() {
    let folder = animated_yard();
    let output = folder.command(&format!("bench {YARD} --animation run")).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && message.contains("slide"), "{message}");
}

#[test]
fn bench_plays_the_animation_and_times_its_posing() {
    let report =
        animated_yard().json(&format!("bench {YARD} --animation 1 --motion objects --frames 2"));
    assert!(number(&report, "/stage_ms/pose") > 0.0, "{report:#}");
}
