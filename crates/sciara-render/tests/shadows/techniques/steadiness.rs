//! Shadows hold still under a moving camera, and show no seam between levels.

use glam::DMat3;
use sciara::Fit;
use sciara_scene::{Lens, Sun};

use super::*;

fn fenced() -> Rig {
    Rig::new([ground(40.0), fence()]).sun(Sun::at_degrees(40.0, 160.0))
}

/// For each of some small moves of the camera, the change at each of some points in a fence's shadow.
fn changes(renderer: &mut Renderer, settings: impl Into<Settings>, zoom: f64) -> Vec<Vec<f32>> {
    renderer.shadows.set_settings(settings.into()).unwrap();
    renderer.restart().unwrap();
    let (mut rig, points) = (fenced(), line([-1.5, 0.0, 0.6], [1.0, 0.0, 0.9], 500));
    let mut before = rig.at_points(renderer, &points);
    assert!(most(before.clone()) - least(before.clone()) > 0.3);
    let step = |frame: i32| {
        let camera = &mut rig.shot.camera;
        camera.eye += DVec3::new(1e-3, 0.0, -1e-3) * if frame < 8 { 1.0 } else { 30.0 };
        camera.world_from_view =
            DMat3::from_rotation_y(0.05f64.to_radians()) * camera.world_from_view;
        camera.lens = Lens::Perspective { fov_radians: 50f64.to_radians() * zoom.powi(frame + 1) };
        let now = rig.at_points(renderer, &points);
        let change = before.iter().zip(&now).map(|(before, now)| (before - now).abs()).collect();
        before = now;
        change
    };
    (0..16).map(step).collect()
}

#[test]
fn a_stable_layout_keeps_its_texels_as_the_camera_moves_and_turns() {
    let follow = sciara::Follow {
        redraw_frames: 1,
        width: 24.0,
        lead: 8.0,
        resolution: 500,
        ..Default::default()
    };
    let one = Cascades { count: 1, reach: Some(12.0), ..small_cascades() };
    let vsm = Settings::from(one.clone()).with_filter(small("vsm").filter);
    // Its own taps are steps, which the rounding of a point on a texel's edge would flip.
    let fixed = small("fixed").with_filter(small("cascades").filter);
    let mut renderer = fenced().renderer();
    for settings in [fixed, follow.into(), one.clone().into(), vsm] {
        let worst = most(changes(&mut renderer, settings.clone(), 1.0).concat());
        assert!(worst < 2e-3, "{worst}: {settings:?}");
    }
    for unstable in [Cascades { snap: false, ..one.clone() }, Cascades { fit: Fit::Tight, ..one }] {
        assert!(most(changes(&mut renderer, unstable, 1.0).concat()) > 0.1);
    }
}

#[test]
fn the_defaults_and_cascades_do_not_shimmer() {
    let mut renderer = fenced().renderer();
    for preset in ["auto", "cascades"] {
        let worst = most(changes(&mut renderer, Settings::preset(preset).unwrap(), 1.0).concat());
        assert!(worst < 0.02, "{preset}: {worst}");
    }
}

#[test]
fn levels_do_not_pop_in_a_zoom() {
    // The points are 5 mm apart and the fence has an edge every 10 cm, so this is a shift of every
    // edge by a quarter of a pixel, which is 2.3 cm at first.
    const QUARTER_PIXEL: f32 = 0.058;
    let mut renderer = fenced().renderer();
    for preset in ["auto", "cascades"] {
        let frames = changes(&mut renderer, Settings::preset(preset).unwrap(), 0.95);
        let worst = most(frames.iter().map(|frame| mean(frame)));
        assert!(worst < QUARTER_PIXEL, "{preset}: {worst}");
    }
}

#[test]
fn a_long_wall_shows_no_wedge_band_or_jump_in_blur() {
    let wall = block([-5.1, 0.0, -300.0], [-5.0, 6.0, 5.0]);
    let mut rig = Rig::new([ground(700.0), wall]).sun(Sun::at_degrees(45.0, -90.0));
    rig = rig.seen([1.0, 1.7, 0.0], [1.0, 1.0, -10.0]);
    // Lines across the shadow's edge, each 1% further off than the last, out to 105 m.
    let depths: Vec<_> = (0..330).map(|step| 4.0 * 1.01f64.powi(step)).collect();
    let across = |&depth: &f64| {
        line([1.0 - 0.03 * depth, 0.0, -depth], [1.0 + 0.03 * depth, 0.0, -depth], 61)
    };
    let points: Vec<_> = depths.iter().flat_map(across).collect();
    let mut renderer = rig.renderer();
    for size in [[640, 360], [1280, 360], [360, 640]] {
        rig.shot.size = size;
        for preset in ["auto", "cascades", "sdsm"] {
            renderer.shadows.set_settings(Settings::preset(preset).unwrap()).unwrap();
            let lit = rig.at_points(&mut renderer, &points);
            // In pixels, with a step of the lines at 0.001 of the depth.
            let step = 1e-3 * size[1] as f32 / (2.0 * 25f32.to_radians().tan());
            let blur =
                |line: &[f32]| step * line.iter().map(|lit| 4.0 * lit * (1.0 - lit)).sum::<f32>();
            let blurs: Vec<_> = lit.chunks(61).map(blur).collect();
            for (line, depth) in lit.chunks(61).zip(&depths) {
                let offset = step * (line.iter().sum::<f32>() - 30.5);
                assert!(
                    line[0] == 0.0 && line[60] == 1.0 && offset.abs() < 1.5,
                    "{preset}, {size:?}, {depth} m: {offset}"
                );
            }
            // Two cascades differ about threefold, so without their blend this would be 0.67.
            let change = |two: &[f32]| (two[1] - two[0]).abs() / two[0].max(two[1]).max(4.0);
            let jump = most(blurs.chunks(2).map(mean).collect::<Vec<_>>().windows(2).map(change));
            assert!(jump < 0.4, "{preset}, {size:?}: {jump} of the blur, or of 4 pixels");
        }
    }
}
