//! Maps are cached, and lag only by their schedule.

use glam::{DMat3, DMat4};
use sciara::{Evsm, Filter, Follow, MomentMap};
use sciara_scene::{Instance, Sun};

use super::*;
use crate::host::Host;

fn tiny_box() -> Rig {
    let mut rig = Rig::the_box();
    rig.shot.size = [160, 90];
    rig
}

/// Which of the frames after the first redraw anything, as `step` changes each.
fn redrawn_frames(settings: Settings, step: impl Fn(&mut Rig, f64)) -> Vec<u32> {
    let mut rig = tiny_box();
    let mut renderer = rig.with(settings);
    let draws = |&frame: &u32| {
        step(&mut rig, frame.into());
        renderer.frame(&rig.shot, Show::Visibility).unwrap().stats.texels > 0
    };
    (0..21).filter(draws).skip(1).collect()
}

fn traffic(rig: &mut Rig, frame: f64) {
    rig.shot.instances[1].world_from_mesh = moved(0.1 * frame, 0.0, 0.0);
}

#[test]
fn the_following_box_is_redrawn_on_its_schedule() {
    let drive = |rig: &mut Rig, frame| rig.shot.camera.eye.z = 8.0 - 22.0 * frame / 60.0;
    let follow = || Settings::preset("follow").unwrap();
    assert_eq!(redrawn_frames(follow(), drive), [5, 10, 15, 20]);
    assert_eq!(redrawn_frames(follow(), traffic), [6, 12, 18]);
    assert_eq!(redrawn_frames(Settings::preset("follow-low").unwrap(), traffic), [10, 20]);
    assert_eq!(redrawn_frames(follow(), |_, _| ()), [0; 0]);
}

#[test]
fn between_redraws_a_map_stays_where_it_was_drawn() {
    let mut rig = tiny_box();
    let follow = Follow {
        redraw_frames: 100,
        redraw_distance: 5.0,
        width: 24.0,
        lead: 8.0,
        resolution: 512,
        ..Follow::default()
    };
    let (mut renderer, points) = (rig.with(follow), line([0.0, 0.0, 0.7], [2.0, 0.0, 0.7], 100));
    let first = rig.at_points(&mut renderer, &points);
    rig.shot.camera.eye += DVec3::new(1.3, 0.4, -2.0);
    rig.shot.suns[0] = Sun::at_degrees(45.4, -120.0);
    traffic(&mut rig, 5.0);
    assert!(least(first.clone()) < 0.1);
    assert_same(&rig.at_points(&mut renderer, &points), &first, "moved");
}

#[test]
fn cascades_with_a_refresh_period_take_turns() {
    let periods = |refresh_frames: &[u32]| {
        let refresh_frames = refresh_frames.to_vec();
        let layout = Cascades { count: 2, reach: Some(60.0), refresh_frames, ..small_cascades() };
        redrawn_frames(layout.into(), traffic)
    };
    assert_eq!(periods(&[4, 4]), [3, 4, 7, 8, 11, 12, 15, 16, 19, 20]);
    assert_eq!(periods(&[2, 2]), Vec::from_iter(1..21));
}

#[test]
fn a_moving_camera_and_a_mover_redraw_little_of_the_cascades() {
    let mut rig = tiny_box();
    let mut renderer = rig.with(small("cascades"));
    let mut texels = |rig: &Rig| renderer.frame(&rig.shot, Show::Visibility).unwrap().stats.texels;
    assert_eq!([texels(&rig), texels(&rig)], [4 * 512 * 512, 0]);
    rig.shot.camera.eye.x += 0.37;
    traffic(&mut rig, 1.0);
    assert!((1..512 * 512 / 5).contains(&texels(&rig)));
}

#[test]
fn cached_maps_equal_fresh_ones_after_random_edits() {
    let map = MomentMap { samples: 4, blur_width: 9, ..MomentMap::default() };
    let odd = Cascades { resolution: 300, count: 3, ..Cascades::default() };
    let evsm = Settings::from(odd).with_filter(Filter::Evsm4(Evsm { map, ..Evsm::default() }));
    let follow =
        Follow { redraw_frames: 1, width: 24.0, lead: 8.0, resolution: 256, ..Follow::default() };
    let hardware = Settings::from(follow).with_filter(small("follow").filter);
    let random = &mut fastrand::Rng::with_seed(9);
    let point = |random: &mut fastrand::Rng, reach: f64| {
        DVec3::new(random.f64() - 0.5, 0.0, random.f64() - 0.5) * reach
    };
    let mut renderer = tiny_box().renderer();
    for settings in [small("fixed"), small("cascades"), small("sdsm"), hardware, evsm] {
        let mut rig = tiny_box();
        renderer.shadows.set_settings(settings.clone()).unwrap();
        renderer.restart().unwrap();
        let (mut cached, mut fresh) = (Vec::new(), Vec::new());
        for step in 0..20 {
            let placed =
                Instance { mesh: 1, world_from_mesh: DMat4::from_translation(point(random, 10.0)) };
            let (instances, camera) = (&mut rig.shot.instances, &mut rig.shot.camera);
            match random.u32(..8) {
                0 | 1 => instances.push(placed),
                2 => instances[1] = placed,
                3 if instances.len() > 2 => drop(instances.pop()),
                4 => {
                    rig.shot.suns[0] =
                        Sun::at_degrees(20.0 + 60.0 * random.f64(), 360.0 * random.f64())
                }
                5 => {
                    camera.world_from_view =
                        DMat3::from_rotation_y(0.3 * (random.f64() - 0.5)) * camera.world_from_view
                }
                _ => {}
            }
            if step % 4 != 0 {
                rig.shot.camera.eye += point(random, 2.0);
            }
            cached.extend(renderer.visibility(&rig.shot).unwrap());
            fresh.extend(rig.fresh_with(&mut renderer));
            assert_eq!(renderer.frame(&rig.shot, Show::Visibility).unwrap().stats.texels, 0);
        }
        assert_same(&cached, &fresh, settings);
    }
}

#[test]
fn a_dropped_encoder_leaves_the_maps_right() {
    for preset in ["fixed", "follow", "vsm"] {
        let mut host = Host::new();
        host.shadows.set_settings(small(preset)).unwrap();
        let is_lit = |host: &mut Host| {
            host.along_x(None, [-1.5, 2.5]).iter().map(|&lit| lit > 0.5).collect::<Vec<_>>()
        };
        drop(host.record(None));
        assert_eq!(is_lit(&mut host), [false, true], "{preset}");
        host.shadows.set_transform(host.slab, moved(1.0, 0.0, 0.0).to_cols_array_2d()).unwrap();
        for _ in 0..7 {
            drop(host.record(None));
        }
        assert_eq!(is_lit(&mut host), [true, false], "{preset}");
    }
}
