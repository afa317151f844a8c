//! The desktop viewer.

use image::GrayImage;

use super::display::Display;
use super::{Running, difference, eventually, rendered};
use crate::folder::*;

/// The wide sun sets the soft presets apart.
const PILLARS: &str = "pillars --sun-angle 8";
/// Rounding, and no more.
const SAME: f64 = 0.0005;

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_and_points_to_render() {
    let folder = Folder::new();
    let output = folder
        .command("view pillars")
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
    assert!(message.contains("no display") && message.contains("sciara render"), "{message}");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_follows_the_mouse_and_keys_and_survives_resizing_and_hiding() {
    let (folder, display) = (Folder::new(), Display::new());
    let scene = format!("{PILLARS} --eye 9,7,12 --look-at 0,1,0");
    let expected = |options: &str| rendered(&folder, &format!("{scene} {options}"));
    let shows = |what: &str, picture: &GrayImage| {
        eventually(what, || difference(picture, &display.screen()), |&mean| mean < SAME);
    };
    let titled =
        |text: &str| eventually(text, || display.send("getwindowname"), |it| it.contains(text));
    let log = std::fs::File::create(folder.path("log")).unwrap();
    let mut command =
        display.view(&folder, &format!("{scene} --size 560x320 --show visibility --bare"));
    let mut viewer = Running(command.stderr(log).spawn().unwrap());
    let [auto, follow] =
        ["auto", "follow"].map(|name| expected(&format!("--size 560x320 --preset {name}")));
    assert!(difference(&auto, &follow) > 4.0 * SAME);
    shows("at the start", &auto);

    display.send("windowfocus --sync key h");
    eventually("the panel", || difference(&auto, &display.screen()), |&mean| mean > 0.1);
    display.send("mousemove 145 64 click 1");
    titled("pillars (follow)");
    display.send("key h");
    shows("after a click on a preset", &follow);

    display.send("key k windowsize %1 300 200");
    titled("(follow-low)");
    let smaller = expected("--size 300x200 --preset follow-low");
    shows("smaller, and at low power", &smaller);
    display.send("windowunmap --sync");
    eventually("hidden", || difference(&smaller, &display.screen()), |&mean| mean > 0.1);
    display.send("windowsize 1 1 windowmap --sync sleep 1 windowsize 300 200 windowfocus --sync");
    shows("after it was hidden", &smaller);

    display.send("mousemove 100 100 mousedown 1 sleep 0.5 mousemove 130 100 sleep 0.5 mousemove 160 100 sleep 0.5 mouseup 1");
    eventually("orbited", || difference(&smaller, &display.screen()), |&mean| mean > 0.02);
    display.send("key r");
    shows("with the camera reset", &smaller);
    display.send("key F2");
    let saved =
        || Some(difference(&smaller, &image::open(folder.path("sciara-1.png")).ok()?.to_luma8()));
    eventually("the screenshot", saved, |mean| mean.is_some_and(|mean| mean < SAME));

    assert_eq!(viewer.0.try_wait().unwrap(), None);
    assert_eq!(std::fs::read_to_string(folder.path("log")).unwrap(), "");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_split_with_the_truth_shows_the_error_that_compare_measures() {
    let (folder, display) = (Folder::new(), Display::new());
    let scene = format!("{PILLARS} --size 240x160 --preset follow-low");
    let report = display.report(&folder, &format!("{scene} --show error --screenshot error.png"));
    let measured =
        number(&folder.json(&format!("compare {scene}")), "/presets/0/error_percent") / 100.0;
    let shown = number(&report, "/difference");
    assert!(measured > 0.01 && (shown / measured - 1.0).abs() < 0.15, "{shown} against {measured}");
    let picture = folder.picture("error.png").to_rgb8();
    assert_eq!(picture.dimensions(), (240, 160));
    assert!(picture.pixels().any(|pixel| pixel[2] > 200 && pixel[0] < 60));
}

#[test]
#[ignore = "needs Xvfb"]
fn an_animation_plays_at_sixty_frames_a_second() {
    let (folder, display) = (Folder::new(), Display::new());
    let scene = "karts --size 160x100";
    display.report(
        &folder,
        &format!("{scene} --time 1 --frames 31 --bare --show visibility --screenshot last.png"),
    );
    let last = folder.picture("last.png").to_luma8();
    let [start, end] = [1.0, 1.5]
        .map(|time| difference(&last, &rendered(&folder, &format!("{scene} --time {time}"))));
    assert!(end < start / 3.0, "{end} from the end, and {start} from the start");
}
