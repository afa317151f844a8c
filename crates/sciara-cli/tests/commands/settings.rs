//! `--settings` and `--preset`.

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
