//! Many lamps share one atlas, which is cached and never runs out.

use glam::{DMat3, DMat4};
use sciara_render::{Renderer, Show};
use sciara_scene::{Instance, Light, Shapes, builtin};

use super::*;

fn hall(count: u32) -> Rig {
    let scene = builtin::lamps(count);
    let lamps = scene
        .lights
        .iter()
        .filter_map(|light| if let Light::Lamp(it) = light { Some(*it) } else { None });
    let mut rig = Rig::of(scene.clone()).lamps(lamps);
    (rig.shot.camera, rig.shot.size) = (scene.cameras[0], [320, 180]);
    rig
}

#[test]
fn neighbours_in_the_atlas_do_not_bleed_into_each_other() {
    let mut order: Vec<u32> = (0..16).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut order);
    let place = |at: u32| [2.0 * (at % 4) as f32 - 3.0, 2.0 * (at / 4) as f32 - 3.0];
    let mut lids = Shapes::default();
    for [x, z] in (0..16).step_by(2).map(place) {
        lids.sheet([x - 0.3, z - 0.3], [x + 0.3, z + 0.3], 1.8);
    }
    let lamp = |&at: &u32| {
        let [x, z] = place(at).map(f64::from);
        Lamp { radius: 0.05, range: 4.0, ..spot([x, 2.0, z], [x, 0.0, z], 20.0) }
    };
    let mut rig = Rig::new([ground(20.0), lids.finish()]).lamps(order.iter().map(lamp));
    rig.shot.size = [160, 90];
    let truths: Vec<_> = (0..16)
        .map(|shown| {
            rig.shot.shown_lamp = Some(shown);
            rig.truth()
        })
        .collect();
    let mut renderer = rig.renderer();
    for preset in ["auto", "cascades", "evsm4"] {
        renderer
            .shadows
            .set_settings(Settings::preset(preset).unwrap().with_lamps(within(8).lamps))
            .unwrap();
        for (shown, truth) in truths.iter().enumerate() {
            rig.shot.shown_lamp = Some(shown);
            let score = truth.score(&renderer.visibility(&rig.shot).unwrap());
            assert!(
                score.judged_pixels > 20 && score.error() < 1e-3,
                "{preset}, {shown}: {score:?}"
            );
        }
    }
}

#[test]
fn many_lamps_are_coarser_and_reported_but_never_missing() {
    // Beside the atlas, the view's mask takes under 9 bytes a pixel.
    let (size, most_bytes) = ([320, 180], (14 << 20) + 9 * 320 * 180);
    let mut renderer = Renderer::new(&GPU, &Rig::the_box().scene, within(14)).unwrap();
    let random = &mut fastrand::Rng::with_seed(6);
    let mut lamp =
        |_| point([8.0 * random.f64() - 4.0, 2.0 + random.f64(), -3.0 * random.f64() - 1.0]);
    let mut errors = Vec::new();
    for count in [1, 43, 257] {
        let mut rig = Rig::the_box().lamps((0..count).map(&mut lamp)).sized(size);
        for shown in [0, count / 2, count - 1] {
            rig.shot.shown_lamp = Some(shown);
            let truth = rig.truth();
            let without = truth.score(&vec![1.0; truth.pixels.len()]).error();
            errors.push(truth.score(&renderer.visibility(&rig.shot).unwrap()).error() / without);
        }
        let stats = renderer.shadows.stats(renderer.view).unwrap().unwrap();
        assert!(
            (stats.lamps_coarser > 0) == (count > 1) && stats.lamp_faces >= count as u32,
            "{stats:?}"
        );
        assert!(
            renderer.shadows.shadow_bytes() <= most_bytes,
            "{}",
            renderer.shadows.shadow_bytes()
        );
    }
    assert!(errors.iter().all(|&share| share < 0.5) && errors[0] < errors[8], "{errors:?}");

    let mut dark = Rig::the_box().lamps([]).sized(size);
    dark.shot.shown_lamp = None;
    assert!(renderer.visibility(&dark.shot).unwrap().iter().all(|&lit| lit == 1.0));
}

#[test]
fn a_walk_and_a_spin_over_budget_do_not_flicker() {
    let mut rig = hall(25).sized([160, 90]);
    let mut renderer = Renderer::new(&GPU, &rig.scene, within(8)).unwrap();
    let first = renderer.frame(&rig.shot, Show::Visibility).unwrap().stats;
    let start = rig.shot.camera;
    // To and fro, so that after the first time every face has found its size.
    let mut redrawn = Vec::new();
    for frame in 1..=40 {
        let swing = (f64::from(frame) * std::f64::consts::TAU / 10.0).sin();
        rig.shot.camera.eye = start.eye + start.forward() * 0.3 * swing;
        rig.shot.camera.world_from_view =
            DMat3::from_rotation_y(0.02 * swing) * start.world_from_view;
        redrawn.push(renderer.frame(&rig.shot, Show::Visibility).unwrap().stats.texels);
    }
    assert!(
        first.lamps_coarser > 0 && redrawn[20..].iter().sum::<u64>() < first.texels / 10,
        "{redrawn:?} after {first:?}"
    );
}

#[test]
fn only_faces_in_view_are_drawn_and_then_only_what_changes() {
    let behind = (0..100).map(|at| Lamp { range: 5.0, ..point([f64::from(at), 2.0, 30.0]) });
    let mut rig = Rig::the_box()
        .lamps([point([-2.5, 3.0, -2.0]), point([2.0, 3.0, 12.0])].into_iter().chain(behind));
    let mut renderer = Renderer::new(&GPU, &rig.scene, within(16)).unwrap();
    let mut frame = |rig: &Rig| renderer.frame(&rig.shot, Show::Visibility).unwrap().stats;
    let first = frame(&rig);
    assert!((7..12).contains(&first.lamp_faces), "{first:?}");
    assert_eq!((frame(&rig).texels, frame(&rig).triangles), (0, 0));
    rig.shot.instances[1].world_from_mesh = moved(0.1, 0.0, 0.0);
    assert!((1..first.texels / 10).contains(&frame(&rig).texels));
    rig.shot.lamps[1].position.x += 0.1;
    assert!((1..first.texels * 2 / 3).contains(&frame(&rig).texels));
}

#[test]
fn of_a_lamp_out_of_view_only_the_part_in_view_is_drawn_until_the_view_turns() {
    let lamp = spot([0.0, 6.0, 0.0], DVec3::ZERO, 50.0);
    let posts = [-4.5, 4.5].map(|x| block([x - 0.2, 0.0, -0.2], [x + 0.2, 0.5, 0.2]));
    let rig =
        Rig::new([ground(40.0)].into_iter().chain(posts)).lamps([Lamp { range: 9.0, ..lamp }]);
    let mut renderer = Renderer::new(&GPU, &rig.scene, within(8)).unwrap();
    let texels = [5.0, -5.0, 5.0].map(|x| {
        let rig = rig.clone().seen([0.9 * x, 2.0, 1.0], [x, 0.0, 0.0]);
        let lit = renderer.visibility(&rig.shot).unwrap();
        let truth = rig.truth();
        let without = truth.score(&vec![1.0; lit.len()]).error();
        assert!(truth.score(&lit).error() < without / 4.0, "{x}");
        renderer.shadows.stats(renderer.view).unwrap().unwrap().texels
    });
    assert!(texels[0] < texels[1] && texels[2] == 0, "{texels:?}");
}

#[test]
fn more_lamps_on_a_pixel_than_the_mask_lists_all_cast() {
    let round = |at: u32| DMat3::from_rotation_y(f64::from(at)) * DVec3::new(2.0, 3.0, 0.0);
    let mut rig = Rig::the_box().lamps((0..40).map(|at| point(round(at)))).sized([320, 180]);
    let mut renderer = Renderer::new(&GPU, &rig.scene, within(32)).unwrap();
    for shown in [0, 2, 3, 5, 6, 7, 39] {
        rig.shot.shown_lamp = Some(shown);
        let (truth, lit) = (rig.truth(), renderer.visibility(&rig.shot).unwrap());
        let without = truth.score(&vec![1.0; lit.len()]).error();
        assert!(truth.score(&lit).error() < without / 4.0, "{shown}");
    }
}

#[test]
fn cached_lamps_equal_fresh_ones_after_random_edits() {
    let random = &mut fastrand::Rng::with_seed(8);
    let place = |random: &mut fastrand::Rng, y| {
        DVec3::new(8.0 * random.f64() - 4.0, y, 8.0 * random.f64() - 4.0)
    };
    let mut rig =
        Rig::the_box().lamps([Lamp { radius: 0.05, range: 9.0, ..point([-2.5, 3.0, -2.0]) }]);
    rig.shot.size = [160, 90];
    let mut renderer = rig.renderer();
    for preset in ["cascades", "vsm", "auto"] {
        renderer
            .shadows
            .set_settings(Settings::preset(preset).unwrap().with_lamps(within(8).lamps))
            .unwrap();
        let (mut cached, mut fresh) = (Vec::new(), Vec::new());
        for _ in 0..30 {
            let placed =
                Instance { mesh: 1, world_from_mesh: DMat4::from_translation(place(random, 0.0)) };
            let (instances, lamps) = (&mut rig.shot.instances, &mut rig.shot.lamps);
            match random.u32(..7) {
                0 => instances.push(placed),
                1 | 2 => instances[1] = placed,
                3 if instances.len() > 2 => drop(instances.pop()),
                4 => lamps.push(spot(place(random, 2.0), DVec3::ZERO, 90.0 * random.f64())),
                5 => lamps[0].position = place(random, 3.0),
                _ => lamps.truncate(1),
            }
            cached.extend(renderer.visibility(&rig.shot).unwrap());
            renderer.shadows.drop_cache(renderer.view).unwrap();
            fresh.extend(renderer.visibility(&rig.shot).unwrap());
        }
        assert!(cached.iter().filter(|&&lit| lit < 0.5).count() > 5000);
        assert_same(&cached, &fresh, preset);
    }
}

#[test]
fn a_still_frame_follows_a_receiver_that_moves_and_a_lamp_that_grows() {
    let mut rig = Rig::the_box().lamps([point([-2.5, 3.0, -2.0])]);
    rig.shot.instances.push(Instance { mesh: 1, world_from_mesh: DMat4::IDENTITY });
    let mut renderer = rig.lamp_renderer();
    let mut previous = renderer.visibility(&rig.shot).unwrap();
    renderer.shadows.set_visible(renderer.caster(2).unwrap(), false).unwrap();
    for (x, radius) in [(1.1, 0.0), (1.2, 0.0), (1.2, 0.3)] {
        let still = [(); 3].map(|()| renderer.visibility(&rig.shot).unwrap());
        assert_eq!(still[2], previous);
        rig.shot.instances[2].world_from_mesh = DMat4::from_translation([x, -0.9, 0.5].into());
        rig.shot.lamps[0].radius = radius;
        let kept = renderer.visibility(&rig.shot).unwrap();
        assert_ne!(kept, previous);
        renderer.shadows.drop_cache(renderer.view).unwrap();
        previous = renderer.visibility(&rig.shot).unwrap();
        assert_same(&kept, &previous, (x, radius));
    }
}

#[test]
fn more_casters_and_lamps_than_the_lists_hold_lose_no_shadow() {
    let lamps =
        (0..60).map(|at| Lamp { range: 20.0, ..point([f64::from(at) * 0.01 - 2.5, 3.0, -2.0]) });
    let mut rig = Rig::new([ground(40.0), cube(), block([-0.2; 3], [0.2; 3])]).lamps(lamps);
    rig.shot.size = [320, 180];
    // They fill the list from under the ground, and the box comes after them.
    let buried = |at: u32| Instance {
        mesh: 2,
        world_from_mesh: moved(f64::from(at % 40) * 0.2, -1.0, f64::from(at / 40) * 0.2),
    };
    let mut crowded = rig.clone();
    crowded.shot.instances.splice(1..1, (0..1600).map(buried));
    let mut renderer = Renderer::new(&GPU, &rig.scene, within(32)).unwrap();
    for shown in [0, 59] {
        let [(alone, false), (among_many, true)] = [&mut rig, &mut crowded].map(|rig| {
            rig.shot.shown_lamp = Some(shown);
            renderer.shadows.drop_cache(renderer.view).unwrap();
            let lit = renderer.visibility(&rig.shot).unwrap();
            (lit, renderer.shadows.stats(renderer.view).unwrap().unwrap().overflowed)
        }) else {
            panic!("only the crowd should overflow");
        };
        assert!(alone.contains(&0.0));
        assert_same(&alone, &among_many, shown);
    }
}

#[test]
fn the_hall_matches_ray_tracing_with_64_lamps_in_64_mib() {
    let mut rig = hall(64);
    rig.shot.size = [1920, 1080];
    // The view's mask takes the rest.
    let mut renderer = Renderer::new(&GPU, &rig.scene, within(48)).unwrap();
    let tracer = sciara_truth::Tracer::new(&rig.scene);
    let lit = renderer.visibility(&rig.shot).unwrap();
    let mean = rig.sampled_score(&tracer, &lit, 97, 64).error();
    assert!(mean < 0.015 && renderer.shadows.shadow_bytes() <= 64 << 20, "{mean}");
}
