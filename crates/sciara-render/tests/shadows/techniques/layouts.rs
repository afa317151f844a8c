//! Where each layout puts its shadows.

use glam::Vec3;
use sciara::{Fit, FixedBox, Pick, Volume};
use sciara_scene::{Lens, Sun};

use super::*;

/// A roof over everything, under a sun straight overhead.
fn roofed() -> Rig {
    let roof = Shapes::default().sheet([-500.0; 2], [500.0; 2], 6.0).finish();
    let mut rig =
        Rig::new([roof]).sun(Sun::towards(DVec3::Y)).seen([0.0, 2.0, 0.0], [0.0, 2.0, -1.0]);
    rig.shot.size = [64, 36];
    rig
}

#[test]
fn outside_a_placed_box_is_lit_and_casters_nearer_than_it_still_cast() {
    let rig = roofed();
    let volume = Some(Volume { centre: [10.0, 0.0, 0.0], width: 8.0, depth: 4.0 });
    let mut renderer = rig.renderer();
    let points =
        [[10.0, 0.0, 0.0], [13.0, 0.0, 3.0], [14.5, 0.0, 0.0], [10.0, -3.0, 0.0]].map(DVec3::from);
    for (resolution, filter) in [(100, "fixed"), (256, "follow"), (129, "msm")] {
        let settings =
            Settings::from(FixedBox { resolution, volume }).with_filter(small(filter).filter);
        renderer.shadows.set_settings(settings).unwrap();
        let lit = rig.at_points(&mut renderer, &points);
        assert!(most(lit[..2].to_vec()) < 1e-3 && lit[2..] == [1.0; 2], "{filter}: {lit:?}");
    }
    let volume = volume.map(|volume| Volume { width: 1.0, ..volume });
    renderer.shadows.set_settings(FixedBox { resolution: 1, volume }.into()).unwrap();
    assert_eq!(rig.at_points(&mut renderer, &points)[0], 0.0);
}

#[test]
fn the_following_box_has_its_strength_its_fade_its_memory_and_no_low_sun() {
    let mut rig = roofed();
    let mut renderer = rig.renderer();
    for (preset, map_mib) in [("follow", 16), ("follow-low", 4)] {
        renderer.shadows.set_settings(Settings::preset(preset).unwrap()).unwrap();
        // The box ends 90 m from its focus, and fades over 10.8 m.
        let points = [0.0, 75.0, 84.0, 91.0].map(|x| DVec3::new(x, 0.0, -50.0));
        let lit = rig.at_points(&mut renderer, &[&points[..], &[DVec3::Y * -360.0]].concat());
        assert!((lit[0] - 0.08).abs() < 1e-6 && lit[1] == lit[0], "{lit:?}");
        assert!((0.4..0.7).contains(&lit[2]) && lit[3..] == [1.0; 2], "{lit:?}");
        // The map, and the pool that a quarter of it is drawn in at a time.
        let bytes = renderer.shadows.shadow_bytes();
        assert!((map_mib << 20..(map_mib * 3) << 19).contains(&bytes), "{bytes}");
    }
    for (height, shadowed) in [(0.051f64, true), (0.049, false)] {
        rig = rig.sun(Sun::at_degrees(height.asin().to_degrees(), 0.0));
        renderer.restart().unwrap();
        assert_eq!(rig.at_points(&mut renderer, &[DVec3::NEG_Z * 50.0])[0] < 0.1, shadowed);
    }
}

#[test]
fn cascades_have_no_seam_and_fade_at_their_reach() {
    let rig = roofed();
    let mut renderer = rig.renderer();
    let ahead = line([0.0, 0.0, -1.0], [0.0, 0.0, -120.0], 1191);
    let base = Cascades { reach: Some(100.0), ..small_cascades() };
    for layout in [
        base.clone(),
        Cascades { fit: Fit::Tight, snap: false, ..base.clone() },
        Cascades { pick: Pick::Map, ..base.clone() },
        Cascades { dither: true, ..base.clone() },
        Cascades { blend_share: 0.0, count: 8, resolution: 128, ..base },
    ] {
        renderer.shadows.set_settings(layout.clone().into()).unwrap();
        let lit = rig.at_points(&mut renderer, &ahead);
        assert!(
            most(lit[30..900].to_vec()) == 0.0 && least(lit[991..].to_vec()) == 1.0,
            "{layout:?}"
        );
        assert!(most(lit[30..].array_windows().map(|[a, b]| (b - a).abs())) < 0.03, "{layout:?}");
    }
}

#[test]
fn picking_by_map_is_sharper_and_dithering_reads_one_map_or_the_other() {
    let mut rig = Rig::new([ground(40.0), fence()]).sun(Sun::at_degrees(40.0, 160.0));
    let (truth, mut renderer) = (rig.truth(), rig.renderer());
    // The first cascade ends at 8.4 m, on the fence's shadow.
    let base = Cascades { count: 2, reach: Some(60.0), split_weight: 0.79, ..small_cascades() };
    let [blended, by_map, dithered, abrupt] = [
        base.clone(),
        Cascades { pick: Pick::Map, ..base.clone() },
        Cascades { dither: true, ..base.clone() },
        Cascades { blend_share: 0.0, ..base.clone() },
    ]
    .map(|layout| rig.under(&mut renderer, layout));
    assert!(truth.score(&by_map).error() < 0.9 * truth.score(&blended).error());
    assert!(
        mean_difference(&blended, &abrupt) > 1e-4 && mean_difference(&blended, &dithered) > 1e-4
    );
    // The dither's noise moves one picture's mean by about as much as is allowed, so take several.
    let [blended, dithered] = [false, true].map(|dither| {
        let layout = Cascades { dither, ..base.clone() };
        let eye = rig.shot.camera.eye;
        let means = [7, 6, 5, 4, 3, 2, 1, 0].map(|step| {
            rig.shot.camera.eye = eye + DVec3::X * 0.03 * f64::from(step);
            mean(&rig.under(&mut renderer, layout.clone()))
        });
        mean(&means)
    });
    assert!((blended - dithered).abs() < 2e-5, "{blended}, {dithered}");
}

#[test]
fn a_long_beam_along_the_sun_casts_one_unbroken_stripe() {
    // It rises from the ground for 640 m, a little more steeply than the sun's rays.
    let top = DVec3::new(0.0, 31f64.to_radians().sin(), -31f64.to_radians().cos()) * 640.0;
    let beam = Shapes::default().rod([Vec3::Y * 0.1, top.as_vec3()], [1.0; 2], 4).finish();
    let sun = Sun { diameter_radians: 0.0, ..Sun::at_degrees(30.0, 180.0) };
    let rig = Rig::new([ground(100.0), beam]).sun(sun).seen([0.0, 6.0, 26.0], [0.0, 0.0, 10.0]);
    let stripe = line([0.0, 0.0, 3.0], [0.0, 0.0, 21.0], 200);
    let beside: Vec<_> = stripe.iter().map(|at| at + DVec3::X * 3.5).collect();
    let mut renderer = rig.renderer();
    for preset in ["auto", "fixed", "follow", "cascades", "sdsm", "evsm4"] {
        let settings =
            if preset.starts_with('f') { Settings::preset(preset).unwrap() } else { small(preset) };
        renderer.shadows.set_settings(settings).unwrap();
        let [on, off] = [&stripe, &beside].map(|points| rig.at_points(&mut renderer, points));
        assert!(most(on.clone()) < 0.1 && least(off) > 0.99, "{preset}: {on:?}");
    }
}

#[test]
fn the_reach_suits_a_vast_ground_and_one_that_only_receives() {
    let vast = Rig::new([ground(1e4), cube()]);
    let (truth, lit) =
        (vast.truth(), vast.under(&mut vast.renderer(), Settings::preset("cascades").unwrap()));
    assert!(truth.score(&lit).error() < truth.score(&vec![1.0; lit.len()]).error() / 8.0);

    let figure =
        Rig::new([block([-0.3, 0.0, -0.2], [0.3, 2.0, 0.2])]).sun(Sun::at_degrees(10.0, 0.0));
    let figure = figure.seen([0.0, 1.7, 5.0], [0.0, 1.0, 0.0]);
    let shadow = line([0.0, 0.0, -1.0], [0.0, 0.0, -10.0], 20);
    assert_eq!(most(figure.at_points(&mut figure.with(Cascades::default()), &shadow)), 0.0);
}

#[test]
fn sdsm_beats_plain_cascades_indoors() {
    let mut room = Shapes::default();
    room.block([-4.0, 3.0, -4.0], [4.0, 3.1, -0.2]).block([-4.0, 3.0, 2.0], [4.0, 3.1, 4.0]);
    room.block([-4.0, 0.0, -4.1], [4.0, 3.0, -4.0]);
    room.block([-4.1, 0.0, -4.0], [-4.0, 3.0, 4.0]).block([4.0, 0.0, -4.0], [4.1, 3.0, 4.0]);
    for x in (0..40).map(|slat| 0.2 * slat as f32 - 4.0) {
        room.block([x, 3.0, -0.2], [x + 0.1, 3.02, 2.0]);
    }
    let rig = Rig::new([ground(400.0), room.finish()])
        .sun(Sun { diameter_radians: 0.0, ..Sun::at_degrees(60.0, 10.0) });
    let rig = rig.seen([0.0, 1.7, 3.0], [0.0, 0.0, -1.0]);
    let (truth, mut renderer) = (rig.truth(), rig.renderer());
    let [plain, fitted] = ["cascades", "sdsm"]
        .map(|name| truth.score(&rig.under(&mut renderer, small(name))).error());
    assert!(fitted < plain / 2.0, "{fitted} against {plain}");
}

#[test]
fn sdsm_shades_what_is_in_no_depth_buffer() {
    let mut rig = Rig::new([ground(40.0), block([-8.0, 7.0, -15.0], [8.0, 7.1, -5.0])]);
    rig = rig.sun(Sun::towards(DVec3::Y));
    // A wall near the eye hides all else.
    rig.scene.add(block([-9.0, 0.0, 6.0], [9.0, 9.0, 6.1]), Default::default());
    rig.shot.instances = rig.scene.instances.clone();
    let mut renderer = rig.with(small("sdsm"));
    for shares_depth in [true, false, true] {
        rig.shot.shares_depth = shares_depth;
        let fog = [[0.0, 1.0, -10.0], [0.0, 1.0, 0.0]].map(DVec3::from);
        assert_eq!(rig.at_points(&mut renderer, &fog), [0.0, 1.0]);
    }
}

#[test]
fn cascades_suit_any_scale_any_place_and_an_orthographic_camera() {
    let the_box = Rig::the_box();
    let flat = the_box
        .clone()
        .lens(Lens::Orthographic { half_height: 4.0 })
        .seen([0.0, 4.0, 8.0], DVec3::ZERO);
    let carried = [(1e-3, 0.0), (1e3, 0.0), (1.0, 6.4e6)]
        .map(|(scale, away)| the_box.clone().carried(scale, DVec3::splat(away)));
    let mut renderer = the_box.renderer();
    for (case, rig) in carried.into_iter().chain([flat]).enumerate() {
        let truth = rig.truth();
        let without = truth.score(&vec![1.0; truth.pixels.len()]).error();
        for preset in ["fixed", "cascades", "sdsm"] {
            let error = truth.score(&rig.under(&mut renderer, small(preset))).error();
            assert!(error < without / 2.0, "{preset}, case {case}: {error} against {without}");
        }
    }
}
