//! The faults that lamps have in other engines.

use glam::{DMat3, DMat4, DQuat};
use sciara::{DepthOrder, Faces};
use sciara_scene::{AlphaMode, Material, Shapes};
use sciara_truth::Tracer;

use super::*;

const ABOVE: [f64; 3] = [-2.5, 3.0, -2.0];

#[test]
fn the_shadow_is_the_same_and_attached_at_any_range() {
    let mut renderer = Rig::the_box().lamp_renderer();
    for range in [10.0, 100.0, 1000.0, f64::INFINITY] {
        for (kind, lamp) in [("spot", spot(ABOVE, DVec3::ZERO, 35.0)), ("point", point(ABOVE))] {
            let rig = Rig::the_box().lamps([Lamp { range, ..lamp }]);
            rig.assert_matches(&renderer.visibility(&rig.shot).unwrap(), (kind, range));
        }
    }
}

#[test]
fn no_light_passes_a_wall_or_a_shade_however_near_the_lamp_is() {
    let wall = Shapes::default()
        .polygon(&[[-9.0, 0.0, 0.0], [9.0, 0.0, 0.0], [9.0, 9.0, 0.0], [-9.0, 9.0, 0.0]])
        .finish();
    let shade = Shapes::default().ball([0.0, 2.0, 1.0], [0.05; 3], 16).finish();
    let screens = Rig::new([ground(16.0), wall, shade]);
    let mut renderer = screens.lamp_renderer();
    let walled = [0.5, 0.1, 0.01].map(|gap| (1, [0.0, 2.0, -gap]));
    for (mesh, position) in walled.into_iter().chain([(2, [0.0, 2.0, 1.0])]) {
        let rig = screens.showing(mesh).seen([0.0, 3.0, 6.0], [0.0, 0.0, 4.0]);
        let positions = rig.positions();
        for radius in [0.0, 0.005] {
            let rig = rig.clone().lamps([Lamp { radius, ..point(position) }]);
            let lit = renderer.visibility(&rig.shot).unwrap();
            let behind: Vec<_> = lit
                .iter()
                .zip(&positions)
                .filter(|(_, at)| at.is_some_and(|at| at.z > 0.1))
                .collect();
            assert!(
                behind.len() > 100_000 && behind.iter().all(|(lit, _)| **lit == 0.0),
                "{position:?}, {radius}"
            );
        }
    }
}

#[test]
fn a_lamp_just_above_the_floor_sends_no_streaks_through_a_shadow() {
    let rig = Rig::new([ground(40.0), block([-2.0, 0.0, -0.1], [2.0, 1.0, 0.0])]);
    let (mut renderer, positions) = (rig.lamp_renderer(), rig.positions());
    for (radius, x) in [(0.0, 0.0), (0.02, -1.5), (0.02, 1.5)] {
        let lamp = Lamp { radius, range: 8.0, ..point([x, 0.05, -2.0]) };
        let lit = renderer.visibility(&rig.clone().lamps([lamp]).shot).unwrap();
        let is_behind = |at: DVec3| {
            let at_wall = lamp.position.lerp(at, 2.0 / (at.z + 2.0));
            at.y < 1e-3 && at.z > 0.1 && at_wall.x.abs() < 1.9 && lamp.reaches(at * 1.01)
        };
        let behind = lit.iter().zip(&positions).filter(|(_, at)| at.is_some_and(is_behind));
        let (count, leaks) = (behind.clone().count(), behind.filter(|it| *it.0 > 0.01).count());
        assert!(count > 50_000 && leaks == 0, "{radius}, {x}: {leaks} of {count}");
    }
}

#[test]
fn a_spot_and_its_scene_can_be_turned_any_way() {
    let upright = Rig::the_box().lamps([spot(ABOVE, DVec3::ZERO, 35.0)]);
    let (mut renderer, from) = (upright.lamp_renderer(), -DVec3::from(ABOVE).normalize());
    let truth = upright.truth();
    let axes = [
        DVec3::X,
        DVec3::Y,
        DVec3::NEG_Y,
        DVec3::NEG_Z,
        DVec3::new(-0.0, -0.0, 1.0),
        DVec3::ONE.normalize(),
    ];
    for direction in axes {
        let (mut rig, turn) = (upright.clone(), DQuat::from_rotation_arc(from, direction));
        rig.shot
            .instances
            .iter_mut()
            .for_each(|placed| placed.world_from_mesh = DMat4::from_quat(turn));
        let (camera, lamp) = (&mut rig.shot.camera, &mut rig.shot.lamps[0]);
        (camera.eye, camera.world_from_view) =
            (turn * camera.eye, DMat3::from_quat(turn) * camera.world_from_view);
        (lamp.position, lamp.cone) =
            (turn * lamp.position, lamp.cone.map(|cone| Cone { direction, ..cone }));
        assert_matches_truth(&truth, &renderer.visibility(&rig.shot).unwrap(), direction);
    }
}

#[test]
fn a_spot_can_be_any_width_and_a_wide_one_matches_a_point_light() {
    let mut renderer = Rig::the_box().lamp_renderer();
    for degrees in [0.0, 0.1, 45.0, 85.0, 90.0] {
        // At the shadow's far corner.
        let rig = Rig::the_box().lamps([spot(ABOVE, [0.5, 1.0, 0.5], degrees)]);
        let lit = renderer.visibility(&rig.shot).unwrap();
        assert!(lit.iter().all(|lit| (0.0..=1.0).contains(lit)), "{degrees}");
        if degrees > 1.0 {
            rig.assert_matches(&lit, degrees);
        }
    }
}

#[test]
fn a_cube_has_no_seams() {
    let room = block([-3.0, 0.0, -3.0], [3.0, 4.0, 3.0]);
    let mut hoops = Shapes::default();
    // Round the lamp, so that between them they cross every edge of its cube.
    for step in 0..48 {
        let at = |step: u32| (step as f32 * std::f32::consts::TAU / 48.0).sin_cos();
        let [(a, b), (c, d)] = [step, step + 1].map(at);
        hoops.rod([[a, 1.6, b], [c, 1.6, d]], [0.05; 2], 6).rod(
            [[0.3, 2.0 + a, b], [0.3, 2.0 + c, d]],
            [0.05; 2],
            6,
        );
    }
    let (empty, hooped) = (Rig::new([room.clone()]), Rig::new([room, hoops.finish()]));
    let (mut renderers, tracer) =
        ([&empty, &hooped].map(Rig::lamp_renderer), Tracer::new(&hooped.scene));
    for radius in [0.0, 0.1, 0.5] {
        for (eye, target) in
            [([2.8, 3.5, 2.8], [-2.0, 0.5, -2.0]), ([-2.8, 0.4, -2.0], [3.0, 2.5, 2.0])]
        {
            let [empty, hooped] = [&empty, &hooped].map(|rig| {
                rig.clone().seen(eye, target).lamps([Lamp { radius, ..point([0.0, 2.0, 0.0]) }])
            });
            let darkest =
                renderers[0].visibility(&empty.shot).unwrap().into_iter().fold(1.0, f32::min);
            assert!(darkest >= 0.99, "{radius}: {darkest}");
            let lit = renderers[1].visibility(&hooped.shot).unwrap();
            let score = hooped.sampled_score(&tracer, &lit, 11, 128);
            // Under the widest lamp, the hoops are only a texel or two wide to the filter.
            let most = if radius < 0.5 { 0.015 } else { 0.04 };
            assert!(score.error() < most && score.badly_wrong < 0.01, "{radius}: {score:?}");
        }
    }
}

#[test]
fn a_penumbra_follows_the_radius() {
    let rig = Rig::new([ground(40.0), block([-1.0, 1.5, -1.0], [0.0, 1.52, 1.0])]);
    let mut renderer = rig.renderer();
    for radius in [0.08, 0.15, 0.25] {
        let rig = rig.clone().lamps([Lamp { radius, range: 12.0, ..point([-0.5, 4.0, 0.0]) }]);
        let (truth, lit) = (rig.truth(), renderer.visibility(&rig.shot).unwrap());
        let between = |lit: f32| f64::from((0.1..0.9).contains(&lit));
        let judged =
            truth.pixels.iter().zip(lit).filter_map(|(right, lit)| Some((right.judged()?, lit)));
        let (right, found) =
            judged.fold((0.0, 0.0), |(a, b), (right, lit)| (a + between(right), b + between(lit)));
        assert!((found / right - 1.0).abs() < 0.15, "{radius}: {found} pixels for {right}");
    }
}

#[test]
fn lamps_work_at_any_scale_and_place_under_any_depth_convention() {
    let mut renderer = Rig::the_box().lamp_renderer();
    for (scale, away) in [(1e-3, 0.0), (1e3, 0.0), (1.0, 6.4e6)] {
        let lamp = Lamp { radius: 0.02 * scale, ..point(DVec3::from(ABOVE) * scale + away) };
        let mut rig = Rig::the_box().carried(scale, DVec3::splat(away)).lamps([lamp]);
        let truth = rig.truth();
        for order in [DepthOrder::Reversed, DepthOrder::Standard] {
            rig.shot.depth_order = order;
            assert_matches_truth(
                &truth,
                &renderer.visibility(&rig.shot).unwrap(),
                (scale, away, order),
            );
        }
    }
    let vast = Rig::new([ground(1e4), cube()]).lamps([point(ABOVE)]);
    vast.assert_matches(&vast.fresh(), "a vast ground");
}

#[test]
fn cutouts_keep_their_shape_in_perspective_and_only_the_chosen_faces_cast() {
    // It slants steeply away from the lamp, and is solid on its near half.
    let mut card = Shapes::new(Material { alpha: AlphaMode::Mask(0.5), ..Material::default() });
    let mut card = card
        .polygon(&[[-2.2, 2.6, -1.2], [1.0, 0.4, 1.5], [1.5, 0.4, 0.0], [-1.8, 2.6, -2.2]])
        .finish();
    card.colors.iter_mut().zip([1.0, 0.0, 0.0, 1.0]).for_each(|(color, alpha)| color[3] = alpha);
    let rig = Rig::new([ground(40.0), card]).lamps([point(ABOVE)]);
    rig.assert_matches(&rig.fresh(), "card");

    let rig = Rig::new([ground(40.0), Shapes::default().sheet([-1.0; 2], [1.0; 2], 1.0).finish()])
        .lamps([point(ABOVE)]);
    let mut renderer = rig.renderer();
    let casts = [Faces::Front, Faces::Back].map(|faces| {
        renderer.shadows.set_settings(within(16).with_faces(faces)).unwrap();
        renderer.visibility(&rig.shot).unwrap().contains(&0.0)
    });
    assert_eq!(casts, [true, false]);
}

#[test]
fn every_presets_filter_serves_lamps() {
    let slab = block([-2.0, 2.0, -2.0], [-0.5, 2.1, -0.5]);
    let mut rig = Rig::new([ground(20.0), slab]).lamps([Lamp {
        range: 9.0,
        radius: 0.03,
        ..point([-2.0, 4.0, -2.0])
    }]);
    rig.shot.size = [320, 180];
    let (truth, mut renderer) = (rig.truth(), rig.renderer());
    let without = truth.score(&vec![1.0; truth.pixels.len()]).error();
    for preset in Settings::PRESETS {
        let settings = Settings::preset(preset).unwrap().with_lamps(within(16).lamps);
        renderer.shadows.set_settings(settings).unwrap();
        let error = truth.score(&renderer.visibility(&rig.shot).unwrap()).error();
        assert!(error < without / 6.0, "{preset}: {error} against {without}");
    }
}
