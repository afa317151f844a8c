//! `--settings`, `--preset` and `sciara preset`.

use sciara::{Cascades, Settings};

use crate::folder::*;

fn shadow_bytes(folder: &Folder, options: &str) -> f64 {
    let report = folder.json(&format!("render {YARD} -o out.png --show visibility {options}"));
    number(&report, "/shadow_bytes")
}

#[test]
fn an_empty_file_and_the_auto_preset_are_the_default() {
    let folder = Folder::new();
    folder.write("empty.toml", "");
    let found = ["--settings empty.toml", "--preset auto"].map(|way| shadow_bytes(&folder, way));
    assert_eq!(found, [shadow_bytes(&folder, ""); 2]);
}

#[test]
fn a_file_saved_on_windows_shrinks_the_pool_and_keeps_the_shadow() {
    let folder = Folder::new();
    folder.write("small.toml", "\u{feff}[layout.pages]\r\npool_pages = 16\r\n");
    let [default, small] = ["", "--settings small.toml"].map(|way| shadow_bytes(&folder, way));
    assert!(small < default / 2.0, "{small} against {default}");
    let picture = folder.grey16("out.png");
    assert_eq!([LEFT_OF_ROOF, RIGHT_OF_ROOF].map(|pixel| picture[pixel][0]), [65535, 0]);
}

#[test]
fn files_as_people_name_and_save_them_give_the_same_picture() {
    let folder = Folder::new();
    let settings = "[layout.pages]\npixels_per_texel = 4.0\n";
    folder.write("coarse.toml", settings);
    folder.run(&format!("render {YARD} -o clean.png --settings coarse.toml"));

    std::fs::create_dir(folder.path("Mes modèles")).unwrap();
    let from_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let scene = std::fs::read_to_string(folder.path("yard.gltf")).unwrap();
    let names = ["Cour été.GLTF", "Réglages 1.TOML", "Vue d'en haut.PNG", "Données 1.BIN"];
    let [gltf, toml, png, bin] = names.map(|name| format!("Mes modèles/{name}"));
    folder.write(&gltf, from_windows(&scene.replace("yard.bin", "Donn%C3%A9es 1.BIN")));
    folder.write(&toml, from_windows(&settings.replace("4.0", "4")));
    std::fs::rename(folder.path("yard.bin"), folder.path(&bin)).unwrap();
    let mut command = folder.command("render --size 96x64");
    let output = command.args([&gltf, "--settings", &toml, "-o", &png]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(folder.picture(&png), folder.picture("clean.png"));
}

#[test]
fn every_preset_prints_as_a_commented_file_that_reads_back_the_same() {
    let folder = Folder::new();
    for name in Settings::PRESETS {
        let text = folder.run(&format!("preset {name}"));
        assert_eq!(toml::from_str::<Settings>(&text).unwrap(), Settings::preset(name).unwrap());
        let lines: Vec<_> = text.lines().collect();
        let is_setting = |line: &str| !line.is_empty() && !line.starts_with('#');
        assert!(
            lines.array_windows().all(|[above, line]| !is_setting(line) || above.starts_with("# ")),
            "{text}"
        );

        // The fields that it leaves out are there too, ready to be switched on.
        let is_field =
            |line: &&str| line.split_once(" = ").is_some_and(|(key, _)| !key.contains(' '));
        let all =
            lines.iter().map(|&line| line.strip_prefix("# ").filter(is_field).unwrap_or(line));
        toml::from_str::<Settings>(&all.collect::<Vec<_>>().join("\n")).unwrap();
    }
}

#[test]
fn a_file_that_names_only_a_layout_gets_its_usual_filter_and_may_have_whole_numbers() {
    let read: Settings = toml::from_str("[layout.cascades]\nreach = 80\nsplit_weight = 1").unwrap();
    assert_eq!(
        read,
        Cascades { reach: Some(80.0), split_weight: 1.0, ..Default::default() }.into()
    );
}

#[test]
fn a_file_from_when_there_were_only_pages_opens_whole() {
    let text = "[layout.pages]\npixels_per_texel = 2.0\npool_pages = 480\ndraw_budget_ms = 0.5\n";
    let pages =
        sciara::Pages { pixels_per_texel: 2.0, pool_pages: Some(480), draw_budget_ms: Some(0.5) };
    assert_eq!(toml::from_str::<Settings>(text).unwrap(), pages.into());
}
