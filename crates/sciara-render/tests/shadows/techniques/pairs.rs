//! Layouts, filters and lights are independent choices.

use glam::Vec3;
use sciara::{
    Comparison, DepthOrder, Error, Filter, Light, MomentMap, Pattern, Pcf, Settings, Vsm,
};
use sciara_scene::Sun;

use super::*;
use crate::host::Host;

/// A slab that floats, so that no filter's leak at contact counts.
fn slab() -> Rig {
    let mut rig = Rig::new([ground(20.0), block([-4.0, 3.0, -3.0], [-1.0, 3.2, 0.0])]);
    rig.shot.size = [320, 180];
    rig
}

#[test]
fn every_valid_pair_of_layout_and_filter_draws_the_shadow() {
    let rig = slab();
    let truth = rig.truth();
    let without = truth.score(&vec![1.0; truth.pixels.len()]).error();
    let mut filters = vec![Filter::Hard];
    filters.extend(["auto", "cascades", "follow", "pcss"].map(|name| small(name).filter));
    filters.extend(["vsm", "esm", "evsm2", "evsm4", "msm"].map(|name| small(name).filter));
    let (mut renderer, mut valid) = (rig.renderer(), 0);
    for filter in filters {
        for layout in ["auto", "fixed", "follow", "cascades", "sdsm"].map(|name| small(name).layout)
        {
            let settings = Settings::from(layout).with_filter(filter);
            if let Err(refusal) = renderer.shadows.set_settings(settings.clone()) {
                std::assert_matches!(refusal, Error::Conflict { .. });
                continue;
            }
            let error = truth.score(&renderer.visibility(&rig.shot).unwrap()).error();
            assert!(error < without / 4.0, "{error} against {without}: {settings:?}");
            valid += 1;
        }
    }
    // Pages take soft, hard and PCF, and the four layouts of maps take all but soft.
    assert_eq!(valid, 3 + 4 * 9);
}

#[test]
fn every_way_to_take_the_same_pcf_taps_agrees() {
    let rig = slab();
    let mut renderer = rig.renderer();
    let mut under = |width, spacing, pattern, comparison| {
        let filter = Filter::Pcf(Pcf { width, spacing, pattern, comparison });
        rig.under(&mut renderer, small("fixed").with_filter(filter).with_bias(Default::default()))
    };
    // A spacing of exactly 1 takes the path with shared gathers.
    for comparison in [Comparison::Nearest, Comparison::Bilinear] {
        let [gathered, single] =
            [1.0, 1.0 + 1e-7].map(|it| under(5, it, Pattern::Square, comparison));
        assert!(mean_difference(&gathered, &single) < 1e-5, "{comparison:?}");
    }
    for pattern in [Pattern::Square, Pattern::Corners, Pattern::Disc] {
        let [explicit, hardware] =
            [Comparison::Bilinear, Comparison::Hardware].map(|it| under(3, 2.0, pattern, it));
        assert!(
            most(explicit.iter().zip(hardware).map(|(a, b)| (a - b).abs())) < 0.02,
            "{pattern:?}"
        );
    }
}

#[test]
fn a_pcf_edge_is_as_wide_as_its_kernel() {
    let rig = Rig::new([ground(20.0), block([-5.0, 1.0, -5.0], [0.0, 1.1, 5.0])]);
    let rig = rig.sun(Sun::towards(DVec3::Y));
    let volume = Some(sciara::Volume { width: 12.8, ..Default::default() });
    let (layout, mut renderer) = (sciara::FixedBox { resolution: 128, volume }, rig.renderer());
    for (width, spacing, texels) in
        [(1, 1.0, 1.0), (3, 1.0, 3.0), (9, 1.0, 9.0), (3, 4.0, 9.0), (5, 0.0, 1.0)]
    {
        let filter = Filter::Pcf(Pcf { width, spacing, ..Pcf::default() });
        renderer.shadows.set_settings(Settings::from(layout).with_filter(filter)).unwrap();
        let lit = rig.at_points(&mut renderer, &line([-1.0, 0.0, 0.3], [1.0, 0.0, 0.3], 201));
        let between = lit.iter().filter(|&&lit| lit > 0.0 && lit < 1.0).count() as f64;
        assert!((between / 10.0 - texels).abs() < 0.25, "{width} × {spacing}: {between} cm");
    }
}

#[test]
fn a_pcss_penumbra_widens_with_the_gap() {
    for (gap, expected) in [(5.0, 0.046), (20.0, 0.185)] {
        let rig = Rig::new([ground(20.0), block([-5.0, gap, -5.0], [0.0, gap + 0.01, 5.0])]);
        let rig = rig.sun(Sun::towards(DVec3::Y)).seen([0.0, 1.0, 1.0], DVec3::ZERO);
        let points = line([-0.2, 0.0, 0.0], [0.2, 0.0, 0.0], 401);
        let lit = rig.at_points(&mut rig.with(Settings::preset("pcss").unwrap()), &points);
        // Between V = 0.1 and V = 0.9, a disc's penumbra spans 0.687 of its width.
        let width =
            lit.iter().filter(|lit| (0.1..0.9).contains(*lit)).count() as f32 * 1e-3 / 0.687;
        assert!((width / expected - 1.0).abs() < 0.2, "{width} m at {gap} m");
    }
}

#[test]
fn every_preset_is_the_same_under_every_depth_convention() {
    let mut rig = slab();
    rig.shot.camera.near = 0.1;
    let mut renderer = rig.renderer();
    for preset in Settings::PRESETS {
        (rig.shot.depth_order, rig.shot.camera.far) = (DepthOrder::Reversed, f64::INFINITY);
        let reference = rig.under(&mut renderer, small(preset));
        assert!(least(reference.clone()) < 0.1, "{preset}");
        for (order, far) in [
            (DepthOrder::Standard, 1e6),
            (DepthOrder::Standard, f64::INFINITY),
            (DepthOrder::Reversed, 1e6),
        ] {
            (rig.shot.depth_order, rig.shot.camera.far) = (order, far);
            assert_same(&rig.fresh_with(&mut renderer), &reference, (preset, order, far));
        }
    }
}

#[test]
fn each_sun_has_its_own_shadows_and_strength() {
    let map = MomentMap { samples: 4, ..Default::default() };
    let msaa = small("vsm").with_filter(Filter::Vsm(Vsm { map, ..Default::default() }));
    let mut host = Host::new();
    let slanted = [[1.0, 1.0, 0.0], [-1.0, 1.0, 0.0]].map(Light::sun);
    let gone = host.shadows.add_light(slanted[0]).unwrap();
    host.shadows.add_light(slanted[1].with_strength(0.5)).unwrap();
    let points = [-4.0, 0.0, 4.0].map(|x| Vec3::X * x);
    let hardware = small("cascades").with_filter(small("follow").filter);
    for settings in [small("auto"), small("fixed"), hardware, msaa] {
        host.shadows.set_settings(settings.clone()).unwrap();
        host.along_x(None, [0.0]);
        let found = [0, 1, 2].map(|light| probe(&host.shadows, host.view, light, &points, Vec3::Y));
        assert_eq!(found, [[1.0, 0.0, 1.0], [0.0, 1.0, 1.0], [1.0, 1.0, 0.5]], "{settings:?}");
    }
    host.shadows.remove_light(gone).unwrap();
    host.along_x(None, [0.0]);
    let found = [1, 2].map(|light| probe(&host.shadows, host.view, light, &points, Vec3::Y));
    assert_eq!(found, [[1.0; 3], [1.0, 1.0, 0.5]]);
}
