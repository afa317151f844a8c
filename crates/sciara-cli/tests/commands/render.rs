//! `sciara render`.

use serde_json::json;

use crate::folder::*;

const LIT: u16 = 65535;

/// Visibility at the background, left of the roof, on it, and right of it.
fn visibility(folder: &Folder, options: &str) -> [u16; 4] {
    folder.run(&format!("render {YARD} -o out.png --show visibility {options}"));
    let picture = folder.grey16("out.png");
    [BACKGROUND, LEFT_OF_ROOF, ROOF, RIGHT_OF_ROOF].map(|pixel| picture[pixel][0])
}

#[test]
fn the_colour_picture_has_the_size_asked_for_and_shows_the_shadow() {
    let folder = Folder::new();
    assert!(folder.run(&format!("render {YARD} -o out.png")).contains("out.png"));
    let picture = folder.picture("out.png");
    assert!(picture.color().has_color() && (picture.width(), picture.height()) == (96, 64));
    let [lit, shadowed] = [LEFT_OF_ROOF, RIGHT_OF_ROOF].map(|pixel| picture.to_luma8()[pixel][0]);
    assert!(shadowed > 0 && lit.saturating_sub(shadowed) > 40, "{lit} and {shadowed}");
}

#[test]
fn visibility_is_16_bit_grey_with_a_lit_background() {
    assert_eq!(visibility(&Folder::new(), ""), [LIT, LIT, LIT, 0]);
}

#[test]
fn a_sun_in_negative_and_exponent_form_replaces_the_files() {
    assert_eq!(visibility(&Folder::new(), "--sun 2e-1,0.2,-1e-9"), [LIT, 0, LIT, LIT]);
}

#[test]
fn the_eye_and_field_of_view_replace_the_files_camera() {
    // So close above the shadow that it fills the picture.
    let options = "--eye 2,1,-1e-3 --look-at 2,0,-1e-3 --fov 30";
    assert_eq!(visibility(&Folder::new(), options), [0; 4]);
}

#[test]
fn visibility_is_linear_across_a_penumbra_and_a_hard_sun_has_none() {
    let folder = Folder::new();
    let across_the_edge = |degrees: u32| {
        // The middle pixel of the middle row is on the shadow's edge.
        let view = "--size 65x33 --eye 3,1,0 --look-at 3,0,0";
        folder.run(&format!(
            "render yard.gltf {view} --sun-angle {degrees} -o out.png --show visibility"
        ));
        let picture = folder.grey16("out.png");
        (0..65).map(|x| f64::from(picture[(x, 16)][0]) / f64::from(LIT)).collect::<Vec<_>>()
    };
    let partly_lit = |row: &[f64]| row.iter().filter(|&lit| (0.02..0.98).contains(lit)).count();
    let [hard, soft] = [0, 8].map(across_the_edge);
    assert!(partly_lit(&hard) <= 2 && partly_lit(&soft) >= 12, "{hard:?} {soft:?}");
    // An sRGB encoding would give 0.74.
    assert!((soft[32] - 0.5).abs() < 0.1, "{soft:?}");
}

#[test]
fn a_file_with_no_camera_or_light_is_framed_and_gets_a_sun() {
    let (folder, mut bare) = (Folder::new(), yard());
    bare["scenes"][0]["nodes"] = json!([0, 1]);
    folder.write("yard.gltf", bare.to_string());
    folder.run(&format!("render {YARD} -o out.png --show visibility"));
    let picture = folder.grey16("out.png");
    let shadowed = picture.iter().filter(|&&lit| lit == 0).count();
    assert!((10..500).contains(&shadowed), "{shadowed} pixels in shadow");
}

#[test]
fn json_names_the_adapter_and_counts_instances_with_warnings_kept_apart() {
    let (folder, mut five_suns) = (Folder::new(), yard());
    five_suns["scenes"][0]["nodes"] = json!([0, 1, 2, 3, 3, 3, 3, 3]);
    folder.write("yard.gltf", five_suns.to_string());
    let output = folder.command(&format!("render {YARD} -o out.png --json")).output().unwrap();
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stderr).contains("warning:")
    );
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(report["adapter"].as_str().is_some_and(|name| !name.is_empty()), "{report}");
    assert_eq!(report["scene_triangles"], YARD_TRIANGLES);
}

#[test]
fn an_old_picture_is_replaced_and_nothing_else_is_left() {
    let folder = Folder::new();
    folder.write("out.png", "old");
    folder.run("render yard.gltf --size 1x1 -o out.png --show visibility");
    assert_eq!(folder.grey16("out.png").dimensions(), (1, 1));
    assert_eq!(Vec::from_iter(folder.contents(".").keys()), ["out.png", "yard.bin", "yard.gltf"]);
}

#[test]
fn every_debug_view_differs_from_the_rest() {
    let folder = Folder::new();
    folder.write("small.toml", "layout.cascades.resolution = 256");
    let views = ["color", "error", "map", "levels", "pages", "redrawn", "texels", "volume"];
    let pictures = views.map(|view| {
        folder.run(&format!(
            "render {YARD} --settings small.toml --samples 1 --show {view} -o out.png"
        ));
        folder.picture("out.png").into_bytes()
    });
    assert_eq!(std::collections::HashSet::from(pictures).len(), views.len());
}

#[test]
fn a_files_lamp_casts_is_chosen_by_number_and_is_softened_by_its_radius() {
    let (folder, mut lamplit) = (Folder::new(), yard());
    // Above the roof's right edge, so that its shadow is on the left.
    let node =
        json!({"translation": [1, 4, 0], "extensions": {"KHR_lights_punctual": {"light": 1}}});
    lamplit["nodes"].as_array_mut().unwrap().push(node);
    lamplit["scenes"][0]["nodes"] = json!([0, 1, 2, 3, 4]);
    let lights = &mut lamplit["extensions"]["KHR_lights_punctual"]["lights"];
    lights.as_array_mut().unwrap().push(json!({"type": "point"}));
    folder.write("yard.gltf", lamplit.to_string());
    let [sun, hard, soft] = ["", "--light 1", "--light 1 --light-radius 0.3"].map(|options| {
        folder.run(&format!("render {YARD} --show visibility -o out.png {options}"));
        folder.grey16("out.png")
    });
    let sides = |picture: &image::ImageBuffer<image::Luma<u16>, _>| {
        [LEFT_OF_ROOF, RIGHT_OF_ROOF].map(|at| picture[at][0])
    };
    assert_eq!([&sun, &hard, &soft].map(sides), [[65535, 0], [0, 65535], [0, 65535]]);
    let [hard, soft] =
        [hard, soft].map(|it| it.iter().filter(|level| (5000..60000).contains(*level)).count());
    assert!(soft > 100 && hard < soft / 10, "{hard} and {soft}");
}

#[test]
fn a_shadow_catcher_gives_a_picture_with_alpha_that_holds_the_model_and_its_shadow() {
    let (folder, mut bare) = (Folder::new(), yard());
    // The roof over a small foot, and a camera that sees only the roof.
    bare["nodes"][0]["scale"] = json!([0.5, 1, 0.5]);
    bare["cameras"][0]["orthographic"]["ymag"] = json!(0.5);
    folder.write("yard.gltf", bare.to_string());
    folder.run(&format!("render {YARD} -o out.png --shadow-catcher --samples 1"));
    let picture = folder.picture("out.png");
    let picture = picture.as_rgba8().expect("8-bit colour and alpha");
    let count = |alphas: std::ops::RangeInclusive<u8>| {
        picture.pixels().filter(|pixel| alphas.contains(&pixel[3])).count()
    };
    let [clear, shadow, model] = [0..=0, 100..=140, 255..=255].map(count);
    assert!(clear > 4000 && shadow > 100 && model > 100, "{clear}, {shadow} and {model}");
    let mut border = picture.enumerate_pixels().filter(|(x, y, _)| x % 95 == 0 || y % 63 == 0);
    assert!(border.all(|(.., pixel)| pixel[3] == 0));

    folder.run(&format!("render {YARD} -o out.png --shadow-catcher --samples 1 --camera 0"));
    assert!(folder.picture("out.png").to_rgba8().pixels().all(|pixel| pixel[3] == 255));
}
