//! Bad input gives a non-zero exit and one message that names the cause, and changes no file.

use std::process::Command;

use serde_json::json;

use crate::folder::*;

/// Each command, writing to what [`with_old_outputs`] makes.
const COMMANDS: [&str; 3] = ["render -o old.png", "compare -o report", "bench"];

fn with_old_outputs() -> Folder {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("report")).unwrap();
    folder.write("old.png", "an old picture");
    folder.write("report/truth.png", "an old truth");
    folder
}

#[track_caller]
fn assert_refused(folder: &Folder, command: &mut Command, cause: &str) {
    let files = || [".", "report"].map(|subfolder| folder.contents(subfolder));
    let before = files();
    let output = command.arg("--json").output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    let case = format!("{command:?} said: {message}");
    // A panic exits with 101, and a crash has no code.
    assert!(matches!(output.status.code(), Some(1 | 2)), "{}: {case}", output.status);
    assert!(message.starts_with("error: ") && message.matches("error: ").count() == 1, "{case}");
    assert!(message.contains(cause), "no '{cause}': {case}");
    assert!(output.stdout.is_empty() && files() == before, "it left output: {case}");
}

#[track_caller]
fn assert_all_refuse(folder: &Folder, arguments: &str, cause: &str) {
    for command in COMMANDS {
        assert_refused(folder, &mut folder.command(&format!("{command} {arguments}")), cause);
    }
}

#[test]
fn a_missing_scene_is_named() {
    assert_all_refuse(&with_old_outputs(), "lost.glb", "lost.glb");
}

#[test]
fn an_unknown_scene_name_lists_the_known_ones() {
    assert_all_refuse(&with_old_outputs(), "town", "city");
}

#[test]
fn a_truncated_scene_or_buffer_is_called_truncated() {
    for name in ["yard.gltf", "yard.bin"] {
        let folder = with_old_outputs();
        let bytes = std::fs::read(folder.path(name)).unwrap();
        folder.write(name, &bytes[..bytes.len() / 2]);
        assert_all_refuse(&folder, YARD, "truncated");
    }
}

#[test]
fn a_scene_too_far_out_for_the_library_is_refused() {
    let (folder, mut far) = (with_old_outputs(), yard());
    far["nodes"][1]["translation"] = json!([1e300, 0, 0]);
    folder.write("yard.gltf", far.to_string());
    assert_all_refuse(&folder, YARD, "transform");
}

#[test]
fn a_bad_sun_is_refused() {
    let folder = with_old_outputs();
    for (option, cause) in [
        ("--sun 0,0,-0", "direction is zero"),
        ("--sun 1,nan,1", "'nan' is not a number"),
        ("--sun 1,2", "three numbers"),
        ("--sun-angle -1", "--sun-angle"),
        ("--light 1", "no light 1"),
    ] {
        assert_all_refuse(&folder, &format!("{YARD} {option}"), cause);
    }
}

#[test]
fn a_bad_camera_is_refused() {
    let folder = with_old_outputs();
    for (option, cause) in [
        ("--eye 1,2,3 --look-at 1,2,3", "--look-at"),
        ("--fov 180", "--fov"),
        ("--camera 1", "no camera 1"),
    ] {
        assert_all_refuse(&folder, &format!("{YARD} {option}"), cause);
    }
}

#[test]
fn a_shadow_catcher_with_nothing_to_show_is_refused() {
    let folder = with_old_outputs();
    for (option, cause) in [
        ("--show visibility", "--show"),
        ("--sun 1,-1,0", "no light shines on its ground"),
        ("--eye 0,-1,5", "the camera is not above its ground"),
    ] {
        let arguments = format!("render {YARD} -o old.png --shadow-catcher {option}");
        assert_refused(&folder, &mut folder.command(&arguments), cause);
    }
}

#[test]
fn a_bad_size_is_refused() {
    for size in ["0x64", "64", "64x1.5", "1000000x1", "4294967295x4294967295"] {
        assert_all_refuse(&with_old_outputs(), &format!("yard.gltf --size {size}"), size);
    }
}

#[test]
fn an_unknown_preset_lists_the_known_ones() {
    assert_all_refuse(&with_old_outputs(), &format!("{YARD} --preset ultra"), "auto");
}

#[test]
fn bad_settings_are_refused_by_name() {
    let (folder, arguments) = (with_old_outputs(), format!("{YARD} --settings mine.toml"));
    assert_all_refuse(&folder, &arguments, "mine.toml");
    for (text, cause) in [
        ("[layout", "line 1"),
        ("layout.pages.pool_page = 64", "pool_page"),
        ("layout.pages.pool_pages = 1", "pool_pages"),
        ("layout.pages.pixels_per_texel = nan", "pixels_per_texel"),
        ("layout.fixed.resolution = 0", "layout.fixed.resolution is 0"),
        ("[layout.sdsm]\n[filter.pcf]\nwidht = 5", "`width`"),
        ("layout = 'cascades'", "write [layout.cascades]"),
        ("[filter.pcf]\n[filter.vsm]", "[\"pcf\", \"vsm\"]; it must have one choice"),
        ("[filter.vsm]", "filter.vsm cannot go with layout.pages"),
    ] {
        folder.write("mine.toml", text);
        assert_all_refuse(&folder, &arguments, cause);
    }
}

#[test]
fn an_output_that_cannot_be_written_is_named() {
    let folder = with_old_outputs();
    // These fail for root too, which ignores permissions.
    for (command, output) in [
        ("render", "lost/out.png"),
        ("render", "old.png/out.png"),
        ("render", "report"),
        ("render", "yard.gltf"),
        ("compare", "old.png"),
    ] {
        assert_refused(
            &folder,
            &mut folder.command(&format!("{command} {YARD} -o {output}")),
            output,
        );
    }
}

#[test]
fn no_adapter_says_to_install_a_driver() {
    let folder = with_old_outputs();
    for command in COMMANDS {
        let mut command = folder.command(&format!("{command} {YARD}"));
        // Only Vulkan is tried, and its loader, old or new, is told of no driver that exists.
        command.env("WGPU_BACKEND", "vulkan");
        command.envs(
            ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].map(|name| (name, folder.path("none.json"))),
        );
        assert_refused(&folder, &mut command, "no GPU adapter was found; install");
    }
}

#[test]
fn the_viewer_refuses_before_it_opens_a_window() {
    let folder = with_old_outputs();
    for (arguments, cause) in [
        ("lost.glb", "lost.glb"),
        ("--versus truth", "rays"),
        ("pillars --mood night", "--mood"),
        ("--time -1", "--time"),
        ("--light 1", "--light"),
    ] {
        let mut command = folder.command(&format!("view --screenshot old.png {arguments}"));
        assert_refused(&folder, &mut command, cause);
    }
}
