//! The browser build, as `make web` leaves it.

use std::process::Command;

use image::GrayImage;
use sciara::Settings;
use serde_json::{Value, json};

use super::chromium::{Chromium, WEBGPU, built};
use super::display::Display;
use super::{difference, eventually, rendered};
use crate::folder::*;

const TITLE: &str = "document.title";
const STATUS: &str = "document.getElementById('status').textContent";
/// How far the browser's visibility may be from the desktop's.
const TOLERANCE: f64 = 0.005;

/// Waits until the page shows `native`, and returns what it shows.
#[track_caller]
fn shows(tab: &mut Chromium, what: &str, native: &GrayImage) -> GrayImage {
    let look = || (difference(native, &tab.screen()), tab.log.clone());
    let (mean, log) = eventually(what, look, |(mean, log)| *mean < TOLERANCE || !log.is_empty());
    assert!(log.is_empty(), "{log:#?}");
    println!("{what}: {:.3}% from the desktop", 100.0 * mean);
    tab.screen()
}

/// The yard's geometry, under another document.
fn write_glb(folder: &Folder, name: &str, mut document: Value) {
    document["buffers"][0].as_object_mut().unwrap().remove("uri");
    let (text, binary) = (document.to_string(), std::fs::read(folder.path("yard.bin")).unwrap());
    let text = format!("{text:0$}", text.len().next_multiple_of(4));
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let header =
        [*b"glTF", length(2), length(28 + text.len() + binary.len()), length(text.len()), *b"JSON"];
    folder.write(
        name,
        [header.as_flattened(), text.as_bytes(), &length(binary.len()), b"BIN\0", &binary].concat(),
    );
}

#[test]
#[ignore = "needs `make web`"]
fn the_page_is_under_five_megabytes_with_gzip() {
    let files = ["index.html", "sciara.js", "sciara_bg.wasm"].map(built);
    let packed = Command::new("gzip").arg("-c").args(files).output().unwrap();
    println!("{} bytes", packed.stdout.len());
    assert!(packed.status.success() && packed.stdout.len() <= 5_000_000);
}

#[test]
#[ignore = "needs Chromium"]
fn without_webgpu_the_page_says_so() {
    let mut tab = Chromium::new("--disable-gpu", [320, 200]);
    tab.open("");
    let says_so = |status: &Value| status.to_string().contains("Sciara needs WebGPU");
    eventually("the message", || tab.evaluate(STATUS), says_so);
}

/// The first frame names the page. Each takes seconds, and a screenshot waits for all that are under way.
const ONE_FRAME: &str = "
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (draw) => document.title == 'Sciara' ? request(draw) : 0;";

#[test]
#[ignore = "needs Chromium and Xvfb"]
fn the_page_opens_on_the_drive_with_the_same_visibility_as_the_desktop() {
    let folder = Folder::new();
    let options = "--size 1280x720 --paused --bare --low-power --show visibility --frames 1";
    Display::new().report(&folder, &format!("{options} --screenshot drive.png"));
    let mut tab = Chromium::new(WEBGPU, [1280, 720]);
    tab.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": ONE_FRAME}));
    tab.open("paused&bare&low-power&show=visibility");
    tab.expect(TITLE, "city (auto, low power)");
    shows(&mut tab, "the drive", &folder.picture("drive.png").to_luma8());
}

#[test]
#[ignore = "needs Chromium"]
fn a_click_changes_the_preset_and_fingers_move_the_camera() {
    let (folder, mut tab) = (Folder::new(), Chromium::new(WEBGPU, [560, 320]));
    let [low, follow] = ["follow-low", "follow"]
        .map(|name| rendered(&folder, &format!("pillars --size 560x320 --preset {name}")));
    assert!(difference(&low, &follow) > 2.0 * TOLERANCE);
    tab.open("scene=pillars&preset=follow-low&show=visibility");
    tab.expect(TITLE, "pillars (follow-low)");
    tab.next_frame();
    tab.click(145, 64);
    tab.expect(TITLE, "pillars (follow)");
    tab.press("h");
    shows(&mut tab, "follow", &follow);

    let moved = |tab: &mut Chromium, what| {
        eventually(what, || difference(&follow, &tab.screen()), |&mean| mean > 4.0 * TOLERANCE);
        tab.press("r");
        shows(tab, "reset", &follow);
    };
    tab.touch(&[[[300, 160]], [[340, 160]], [[400, 160]]]);
    moved(&mut tab, "a finger orbits");
    tab.touch(&[20, 40, 80].map(|apart| [[280 - apart, 160], [280 + apart, 160]]));
    moved(&mut tab, "a pinch zooms");
}

#[test]
#[ignore = "needs Chromium"]
fn a_dropped_file_opens_and_a_broken_one_leaves_the_scene() {
    let (folder, mut tab) = (Folder::new(), Chromium::new(WEBGPU, [192, 128]));
    let name = "<img src=x onerror=alert(1)>.glb";
    write_glb(&folder, name, yard());
    folder.write("cut.glb", &std::fs::read(folder.path(name)).unwrap()[..100]);
    folder.write("wide.toml", "[filter.pcf]\nwidth = 4");
    let native = rendered(&folder, "yard.gltf --size 192x128");
    tab.open("scene=pillars&show=visibility&bare");
    tab.expect(TITLE, "pillars");
    tab.drop_file(&folder.path(name));
    tab.expect(TITLE, name);
    shows(&mut tab, "the yard", &native);

    for (file, cause) in
        [("cut.glb", "truncated"), ("yard.gltf", "separate file"), ("wide.toml", "width")]
    {
        tab.drop_file(&folder.path(file));
        eventually(
            "a message",
            || (difference(&native, &tab.screen()), tab.log.len()),
            |&(mean, logged)| mean > 0.05 && logged > 0,
        );
        let log = std::mem::take(&mut tab.log);
        assert!(
            log.len() == 1 && log[0].starts_with("\"warning\"") && log[0].contains(cause),
            "{log:#?}"
        );
        tab.press("Escape");
        shows(&mut tab, "the yard still", &native);
    }
    tab.expect(TITLE, &format!("{name} (auto)"));
}

/// Keeps each shader's messages, and makes no pipeline run, so that only validation takes time.
const WATCH: &str = "
    window.compiled = new Map();
    const create = GPUDevice.prototype.createShaderModule;
    GPUDevice.prototype.createShaderModule = function (shader) {
        const module = create.call(this, shader);
        compiled.set(shader.code, module.getCompilationInfo());
        return module;
    };
    for (const work of ['dispatchWorkgroups', 'dispatchWorkgroupsIndirect']) GPUComputePassEncoder.prototype[work] = () => {};
    for (const work of ['draw', 'drawIndexed', 'drawIndirect']) GPURenderPassEncoder.prototype[work] = () => {};";
const MESSAGES: &str =
    "Promise.all(compiled.values()).then(all => all.map(it => it.messages.map(it => it.message)))";

/// What no preset has.
const OTHER_SETTINGS: [&str; 9] = [
    "refine = 'contact'",
    "refine = 'contact'\n[layout.fixed]\nresolution = 256",
    "filter = 'hard'\n[bias.manual]",
    "[filter.pcf]\npattern = 'disc'",
    "filter = 'hard'\n[layout.cascades]\nresolution = 256\ndither = true\npick = 'map'",
    "[layout.sdsm]\nresolution = 256\n[filter.pcf]\nspacing = 2",
    "[layout.fixed]\nresolution = 256\n[filter.vsm.map]\nbits = 16\nmipmaps = false",
    "[layout.fixed]\nresolution = 256\n[filter.msm.map]\nbits = 16\nsamples = 4",
    "[layout.fixed]\nresolution = 256\n[filter.pcss]\n[bias.manual]",
];

#[test]
#[ignore = "needs Chromium"]
fn the_shaders_of_every_preset_and_view_pass_validation() {
    let (folder, mut tab) = (Folder::new(), Chromium::new(WEBGPU, [64, 64]));
    tab.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": WATCH}));
    let settle = |tab: &mut Chromium, case: &str| {
        tab.next_frame();
        let messages = tab.evaluate(MESSAGES);
        let shaders = messages.as_array().unwrap();
        assert!(
            shaders.iter().all(|it| *it == json!([])) && tab.log.is_empty(),
            "{case}: {messages} {:#?}",
            tab.log
        );
        shaders.len()
    };
    // By night the drive has a sun, lamps, poses, cutouts and weather. The pillars have only a sun.
    for query in ["scene=pillars", "mood=night&paused&low-power"] {
        tab.open(&format!("{query}&bare"));
        tab.expect(TITLE, if query.contains("pillars") { "pillars" } else { "city" });
        let first = settle(&mut tab, query);
        for _ in 0..9 {
            tab.press("v");
            settle(&mut tab, "a view of pages");
        }
        for preset in &Settings::PRESETS[1..] {
            tab.press("n");
            tab.expect(TITLE, &format!("({preset}"));
            settle(&mut tab, preset);
        }
        for text in OTHER_SETTINGS {
            folder.write("other.toml", text);
            tab.press("n");
            eventually(
                "a preset",
                || tab.evaluate(TITLE),
                |title| !title.to_string().contains("custom"),
            );
            tab.drop_file(&folder.path("other.toml"));
            tab.expect(TITLE, "(custom");
            settle(&mut tab, text);
        }
        for _ in 0..9 {
            tab.press("v");
            settle(&mut tab, "a view of maps");
        }
        let all = settle(&mut tab, query);
        println!("{query}: {all} shaders");
        assert!(all > first + Settings::PRESETS.len());
    }
}

/// These include what the viewer never draws: multisampled depth, section planes, canvases and tints.
#[test]
#[ignore = "needs Chromium, and the library's test that writes its shaders out"]
fn every_shader_that_the_library_can_make_passes_validation() {
    let mut tab = Chromium::new(WEBGPU, [64, 64]);
    tab.open("scene=pillars&paused&bare");
    tab.expect(TITLE, "pillars");
    tab.evaluate("navigator.gpu.requestAdapter().then(it => it.requestDevice()).then(it => !!(window.judge = it))");
    let mut messages = |code: &str| {
        let module = format!("judge.createShaderModule({})", json!({"code": code}));
        tab.evaluate(&format!(
            "{module}.getCompilationInfo().then(it => it.messages.map(it => it.message))"
        ))
    };
    let folder = built("index.html").with_file_name("../shaders");
    let files = Vec::from_iter(std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()));
    assert!(files.len() > 2 * Settings::PRESETS.len());
    for file in files {
        assert_eq!(messages(&std::fs::read_to_string(&file).unwrap()), json!([]), "{file:?}");
    }
    let divergent =
        "@compute @workgroup_size(2) fn main(@builtin(local_invocation_index) at: u32) {
        if at == 0 { workgroupBarrier(); } }";
    assert!(messages(divergent).to_string().contains("uniform"));
}
