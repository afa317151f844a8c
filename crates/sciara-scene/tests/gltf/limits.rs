//! A small file that claims too much is refused for its claim, before any of it is read.

use serde_json::{Value, json};

use crate::animation::{morphing, skinned, sliding};
use crate::compression::{ktx2, with_draco, with_image};
use crate::document::*;
use crate::nodes::instanced;
use crate::refusals::assert_refused;

fn claiming(document: Document, accessor: usize, count: u64) -> Document {
    document.with(&format!("/accessors/{accessor}/count"), count)
}

#[test]
fn each_total_has_its_limit() {
    let square = Document::square;
    let many = |count| claiming(instanced(square()), 2, count);
    for (document, cause) in [
        (
            claiming(with_draco(square()), 1, 1 << 32),
            "mesh 0: it claims 1431655765 stored triangles",
        ),
        (claiming(square(), 0, u64::MAX), "vertices"),
        (claiming(morphing(square()), 0, 40_000_000), "120000000 vertices"),
        (many(4_000_001), "node 0: it claims 4000001 instances"),
        (claiming(many(1_000_000), 1, 3_000_000), "triangles, counting instances"),
        (claiming(morphing(many(1_000_000)), 0, 1000), "posed vertices"),
        (claiming(skinned(square()), 4, 1 << 24), "skin 0: it claims"),
        (claiming(sliding(square(), 0), 3, 1 << 40), "animation 0: it claims"),
        (
            claiming(square(), 0, 1 << 25).with("/accessors/0/bufferView", Value::Null),
            "without data",
        ),
    ] {
        assert_refused(document.load(), cause);
    }
}

#[test]
fn primitives_that_share_an_accessor_each_count() {
    let square =
        claiming(Document::square(), 0, 1 << 24).with("/accessors/0/bufferView", Value::Null);
    let primitives = vec![square.json.pointer(PRIMITIVE).unwrap().clone(); 100];
    assert_refused(
        square.with("/meshes/0/primitives", primitives).load(),
        "the limit is 100000000",
    );
}

#[test]
fn images_are_refused_by_their_headers() {
    let sized = |side: u32| {
        let mut image = ktx2();
        image[20..28].copy_from_slice(&[side.to_le_bytes(); 2].concat());
        with_image("KHR_texture_basisu", &image)
    };
    assert_refused(sized(16_385).load(), "image 1: it claims 16385 texels on a side");

    let mut square = sized(16_384);
    for _ in 0..8 {
        let source = square.push("images", square.json["images"][1].clone());
        let index = square.push("textures", json!({"source": source}));
        let pbr = json!({"baseColorTexture": {"index": index}});
        let material = square.push("materials", json!({"pbrMetallicRoughness": pbr}));
        let primitives = square.json["meshes"][0]["primitives"].as_array_mut().unwrap();
        primitives.push(json!({"attributes": {"POSITION": 0}, "material": material}));
    }
    assert_refused(square.load(), "texels in its images");
}

#[test]
fn a_tree_may_not_be_deeper_than_its_limit() {
    let chain: Value =
        (1..=100_000).map(|child| json!({"children": [child]})).chain([json!({})]).collect();
    assert_refused(Document::square().with("/nodes", chain).load(), "100001 levels of nodes");
}
