//! What keeps moving scenes cheap: a layer for movers, and levels that follow the sun in turn.

use glam::{DMat3, DMat4, DVec3};
use sciara::Stats;
use sciara_render::{Renderer, Show};
use sciara_scene::{Instance, Shapes, Sun};

use crate::rig::*;

/// The box, which is instance 1, beside a copse of thin rods, `side` by `side`.
fn box_among_rods(side: u32) -> Rig {
    let mut rods = Shapes::default();
    for rod in 0..side * side {
        let [x, z] = [rod % side, rod / side].map(|step| 4.0 * step as f32 / side as f32 - 2.0);
        rods.rod([[x, 1.5, z], [x + 0.1, 2.0, z]], [0.01; 2], 6);
    }
    let mut rig = Rig::new([ground(40.0), cube(), rods.finish()]);
    rig.shot.size = [320, 180];
    rig
}

/// Moves the box to `x`, checks the picture against a fresh one, and returns the work done.
#[track_caller]
fn slide(rig: &mut Rig, renderer: &mut Renderer, x: f64) -> Stats {
    rig.shot.instances[1].world_from_mesh = moved(x, 0.0, 0.0);
    let cached = renderer.visibility(&rig.shot).unwrap();
    let stats = renderer.shadows.stats(renderer.view).unwrap().unwrap();
    assert_same(&cached, &rig.fresh_with(renderer), x);
    stats
}

#[test]
fn a_mover_does_not_redraw_the_still_casters_around_it() {
    let mut rig = box_among_rods(20);
    let pages = sciara::Pages { pool_pages: Some(1400), ..Default::default() };
    let mut renderer = Renderer::new(&GPU, &rig.scene, pages.into()).unwrap();
    let work = [0.0, 0.01, 0.02, 0.03, 0.02].map(|x| slide(&mut rig, &mut renderer, x).triangles);
    assert!(work[1] > 1000 && work[4] == 12, "{work:?}");
    assert_eq!(slide(&mut rig, &mut renderer, 0.02).triangles, 0);
}

#[test]
fn movers_that_start_stop_and_vanish_leave_no_ghost() {
    let random = &mut fastrand::Rng::with_seed(4);
    let mut rig = box_among_rods(6);
    rig.shot.size = [160, 90];
    let extra =
        |at: u32| Instance { mesh: 1, world_from_mesh: moved(f64::from(at) - 3.0, 0.5, 2.0) };
    rig.shot.instances.extend((0..6).map(extra));
    let mut renderer = rig.renderer();
    // Long enough for the box, which stops early, to count as still again.
    for frame in 0..100u32 {
        let placed = &mut rig.shot.instances;
        let any = random.usize(2..placed.len());
        let step = DMat4::from_translation(DVec3::new(random.f64() - 0.5, 0.0, random.f64() - 0.5));
        placed[any].world_from_mesh *= step;
        match frame {
            30 => drop(placed.pop()),
            50 => placed.push(extra(2)),
            _ => rig.shot.camera.world_from_view *= DMat3::from_rotation_y(0.003),
        }
        let x = 0.2 * f64::from(frame.min(8)) + f64::from(frame / 95);
        if frame % 4 == 0 || frame > 75 {
            slide(&mut rig, &mut renderer, x);
        } else {
            rig.shot.instances[1].world_from_mesh = moved(x, 0.0, 0.0);
            renderer.frame(&rig.shot, Show::Visibility).unwrap();
        }
    }
}

#[test]
fn a_turning_sun_redraws_little_lags_little_and_is_caught_up_with() {
    let mut rig = Rig::new([ground(40.0), block([-9.0, 8.0, -6.0], [-6.0, 8.1, -3.0])]);
    let mut renderer = rig.renderer();
    let first = renderer.frame(&rig.shot, Show::Visibility).unwrap().stats.texels;
    let mut redrawn = 0;
    for frame in 1..=26 {
        let elevation = 45.0 + 0.25 * f64::from(frame) / 60.0;
        rig.shot.suns[0] = Sun::at_degrees(elevation, -120.0);
        let cached = renderer.visibility(&rig.shot).unwrap();
        redrawn += renderer.shadows.stats(renderer.view).unwrap().unwrap().texels;
        if frame % 6 == 0 {
            let (truth, fresh) = (rig.truth(), rig.fresh_with(&mut renderer));
            // What ray tracing itself would score with a sun a tenth of its width behind.
            let behind = rig.clone().sun(Sun::at_degrees(elevation - 0.053, -120.0)).truth();
            let behind: Vec<_> =
                behind.pixels.iter().map(|it| it.judged().unwrap_or(1.0)).collect();
            let [cached, fresh, allowed] =
                [cached, fresh, behind].map(|it| truth.score(&it).error());
            assert!(cached != fresh && cached < fresh + allowed, "{cached} {fresh} {allowed}");
        }
    }
    assert!(redrawn / 26 < first / 8, "{redrawn} texels in all, after {first}");

    for _ in 0..13 {
        renderer.frame(&rig.shot, Show::Visibility).unwrap();
    }
    assert_same(
        &renderer.visibility(&rig.shot).unwrap(),
        &rig.fresh_with(&mut renderer),
        "stopped",
    );
    assert_eq!(renderer.shadows.stats(renderer.view).unwrap().unwrap().texels, 0);
}
