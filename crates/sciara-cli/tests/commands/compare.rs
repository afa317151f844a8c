//! `sciara compare`.

use crate::folder::*;

#[test]
fn json_counts_the_judged_pixels_and_finds_a_small_error() {
    let report = Folder::new().json(&format!("compare {YARD}"));
    // At 8 pixels to the metre, the ground is 64 pixels wide and the shadow 16.
    assert_eq!(report["judged_pixels"], 64 * 64);
    assert_eq!(report["in_shadow_percent"], 6.25);
    assert_eq!(report["presets"][0]["preset"], "auto");
    let of_auto = |field: &str| number(&report, &format!("/presets/0/{field}"));
    assert!(of_auto("error_percent") < 1.0 && of_auto("badly_wrong_percent") < 1.0, "{report:#}");
    assert!(of_auto("shadow_bytes") > 0.0 && of_auto("uncached/texels") > of_auto("cached/texels"));
}

#[test]
fn the_error_reported_is_that_of_the_pictures_written() {
    let folder = Folder::new();
    // The ground fills this view, so every pixel is judged, and the wide sun makes some error.
    let view = "--size 64x48 --eye 3,1,0 --look-at 3,0,0 --sun-angle 8";
    let report = folder.json(&format!("compare yard.gltf {view} -o new/report"));
    let names = ["auto-error.png", "auto-visibility.png", "auto.png", "truth.png"];
    let mut written = folder.contents("new/report");
    written.remove("index.html").unwrap();
    assert_eq!(Vec::from_iter(written.keys()), names);
    for name in names {
        assert_eq!(folder.picture(&format!("new/report/{name}")).to_rgb8().dimensions(), (64, 48));
    }
    let [shown, truth] =
        ["auto-visibility", "truth"].map(|name| folder.grey16(&format!("new/report/{name}.png")));
    let percent = |sign: f64| {
        let excess = |(&shown, &truth)| (sign * (f64::from(shown) - f64::from(truth))).max(0.0);
        100.0 * shown.iter().zip(truth.iter()).map(excess).sum::<f64>() / 65535.0 / (64.0 * 48.0)
    };
    let (too_lit, too_dark) = (percent(1.0), percent(-1.0));
    assert!(too_lit + too_dark > 0.01);
    for (field, expected) in
        [("too_lit", too_lit), ("too_dark", too_dark), ("error", too_lit + too_dark)]
    {
        let found = number(&report, &format!("/presets/0/{field}_percent"));
        assert!((found - expected).abs() < 0.002, "{field} is {found}, not {expected}");
    }
}

#[test]
fn the_table_has_a_row_for_each_choice_and_no_file_is_written_unasked() {
    let folder = Folder::new();
    folder.write("mine.toml", "");
    let before = folder.contents(".");
    let table = folder.run(&format!("compare {YARD} --preset auto --settings mine.toml"));
    for name in ["auto ", "settings "] {
        assert!(table.lines().any(|line| line.starts_with(name)), "{table}");
    }
    assert_eq!(folder.contents("."), before);
}

#[test]
fn one_page_holds_every_preset_and_keeps_the_scenes_name_as_text() {
    let folder = Folder::new();
    let name = "a&b'<i>.gltf";
    std::fs::copy(folder.path("yard.gltf"), folder.path(name)).unwrap();
    let report =
        folder.json(&format!("compare {name} --size 96x64 --preset all --frames 0 -o report"));
    let page = std::fs::read_to_string(folder.path("report/index.html")).unwrap();
    assert!(page.contains("a&amp;b'&lt;i&gt;.gltf") && !page.contains("<i>"));
    assert_eq!(report["presets"].as_array().unwrap().len(), sciara::Settings::PRESETS.len());
    for (index, preset) in sciara::Settings::PRESETS.iter().enumerate() {
        let error = number(&report, &format!("/presets/{index}/error_percent"));
        assert!(error < 4.0 && page.contains(&format!(">{preset}</a></td><td>{error:.2}</td>")));
    }
    assert!(report["presets"][0]["uncached"].is_null());
    let pictures = 1 + 3 * sciara::Settings::PRESETS.len();
    assert_eq!(
        [page.matches("src=").count(), page.matches("src=\"data:image/").count()],
        [pictures; 2]
    );
}
