//! The textbook behaviour of the moment filters.

use sciara::{Esm, Evsm, Filter, FixedBox, MomentMap, Msm, Volume, Vsm};
use sciara_render::Gpu;
use sciara_scene::Sun;

use super::*;

/// VSM, EVSM2, EVSM4 and MSM, with no bleed cut.
fn filters(map: MomentMap) -> [Filter; 4] {
    let evsm = Evsm { map, exponent: if map.bits == 16 { 5.54 } else { 30.0 }, ..Evsm::default() };
    let vsm = Vsm { map, bleed_cut: 0.0, ..Vsm::default() };
    [
        Filter::Vsm(vsm),
        Filter::Evsm2(evsm),
        Filter::Evsm4(evsm),
        Filter::Msm(Msm { map, ..Msm::default() }),
    ]
}

/// 12.8 m across and 12 m deep, in texels of 5 cm.
fn boxed(filter: Filter) -> Settings {
    let volume = Some(Volume { centre: [0.0, 5.0, 0.0], width: 12.8, depth: 12.0 });
    Settings::from(FixedBox { resolution: 256, volume }).with_filter(filter)
}

/// The edge of a plate 10 m up, over the middle of a lower one. All beneath is in full shadow.
fn two_plates(lower: f32) -> Rig {
    let plate = |right, height| Shapes::default().sheet([-3.0; 2], [right, 3.0], height).finish();
    Rig::new([ground(12.0), plate(3.0, lower), plate(0.0, 10.0)]).sun(Sun::towards(DVec3::Y))
}

fn beneath() -> Vec<DVec3> {
    line([-0.4, 0.0, 0.0], [0.4, 0.0, 0.0], 81)
}

#[test]
fn vsm_bleeds_behind_two_blockers_and_evsm_and_msm_far_less() {
    let rig = two_plates(1.5);
    let mut renderer = rig.renderer();
    let mut bleeding = |filter| {
        renderer.shadows.set_settings(boxed(filter)).unwrap();
        most(rig.at_points(&mut renderer, &beneath()))
    };
    let [vsm, evsm2, evsm4, msm] = filters(MomentMap::default()).map(&mut bleeding);
    assert!(vsm > 0.5 && most([evsm2, evsm4, msm]) < vsm / 10.0, "{:?}", [vsm, evsm2, evsm4, msm]);
    assert!(bleeding(Filter::Vsm(Vsm::default())) < vsm - 0.05, "the cut did nothing");
}

#[test]
fn moments_stay_finite_and_ordered_at_both_precisions() {
    let mut rig = two_plates(0.05);
    // A triangle that shrinks to a line, and then to a point.
    let sliver = rig.scene.add_mesh(
        Shapes::default().polygon(&[[4.0, 2.0, 0.0], [5.0, 2.0, 0.0], [4.0, 3.0, -1.0]]).finish(),
    );
    rig.shot
        .instances
        .push(sciara_scene::Instance { mesh: sliver, world_from_mesh: Default::default() });
    let mut renderer = rig.renderer();
    for bits in [32, 16] {
        let bleeding = filters(MomentMap { bits, ..MomentMap::default() }).map(|filter| {
            for scale in [[1.0, 1.0, 1e-6], [1.0, 1.0, 0.0], [0.0; 3]] {
                rig.shot.instances[3].world_from_mesh = glam::DMat4::from_scale(scale.into());
                let lit = rig.under(&mut renderer, boxed(filter));
                assert!(lit.iter().all(|lit| (0.0..=1.0).contains(lit)), "{filter:?}");
            }
            let open = rig.at_points(&mut renderer, &line([3.8, 0.0, -1.0], [5.5, 0.0, 1.0], 50));
            assert!(least(open) > 0.99, "{filter:?}");
            mean(&rig.at_points(&mut renderer, &beneath()))
        });
        let [vsm, _, evsm4, msm] = bleeding;
        assert!(evsm4 < vsm && msm < vsm, "{bits} bits: {bleeding:?}");
    }
}

#[test]
fn esm_leaks_at_contact_and_less_with_a_larger_exponent() {
    let mut rig = two_plates(0.0);
    let mut renderer = rig.renderer();
    let mut under = |height, exponent| {
        rig.shot.instances[1].world_from_mesh = moved(0.0, height, 0.0);
        renderer
            .shadows
            .set_settings(boxed(Filter::Esm(Esm { exponent, ..Esm::default() })))
            .unwrap();
        rig.at_points(&mut renderer, &[DVec3::X * 1.5])[0]
    };
    // e^(−40 × gap / 12 m), for a gap less the bias of three quarters of a texel.
    assert!((under(0.3, 40.0) - 0.417).abs() < 0.01);
    assert!(under(0.3, 88.0) < 0.15 && under(2.0, 40.0) < 0.01);
}

#[test]
fn the_shader_filters_moments_as_a_sampler_does() {
    let gpu = Gpu::new().unwrap();
    assert!(gpu.device.features().contains(wgpu::Features::FLOAT32_FILTERABLE));
    let mut rig = Rig::new([ground(40.0), fence()]).sun(Sun::at_degrees(40.0, 160.0));
    // So few pixels that every mip level is read.
    rig.shot.size = [96, 54];
    let mut with_sampler = Renderer::new(&gpu, &rig.scene, small("vsm")).unwrap();
    let [sampled, loaded] =
        [&mut with_sampler, &mut rig.renderer()].map(|renderer| rig.under(renderer, small("vsm")));
    assert!(least(loaded.clone()) < 0.7 && mean_difference(&sampled, &loaded) < 1e-3);
}

#[test]
fn blur_widens_an_edge_mipmaps_calm_a_distant_fence_and_msaa_finds_thin_rods() {
    let vsm = |map| boxed(filters(map)[0]);
    let plain = MomentMap { blur_width: 1, mipmaps: false, ..MomentMap::default() };
    let spread = |rig: &Rig, map, points: &[DVec3]| {
        let lit = rig.at_points(&mut rig.with(vsm(map)), points);
        (
            lit.iter().filter(|lit| (0.001..0.999).contains(*lit)).count(),
            most(lit.clone()) - least(lit),
        )
    };
    let (plates, across_edge) = (two_plates(5.0), line([2.0, 0.0, 0.0], [4.0, 0.0, 0.0], 201));
    let [narrow, wide] = [3, 17]
        .map(|blur_width| spread(&plates, MomentMap { blur_width, ..plain }, &across_edge).0);
    assert!((14..=16).contains(&narrow) && (80..=86).contains(&wide), "{narrow} and {wide} cm");

    let slats = |width: f32, pitch: f32| {
        let mut slats = Shapes::default();
        for x in (0..40).map(|slat| pitch * slat as f32 - 2.0) {
            slats.sheet([x, -2.0], [x + width, 2.0], 4.0);
        }
        Rig::new([ground(12.0), slats.finish()]).sun(Sun::towards(DVec3::Y))
    };
    let under_slats = line([-1.0, 0.0, 0.0], [1.0, 0.0, 0.0], 201);
    let distant = slats(0.1, 0.2).seen([0.0, 100.0, 120.0], DVec3::ZERO);
    let [aliased, calm] = [false, true]
        .map(|mipmaps| spread(&distant, MomentMap { mipmaps, ..plain }, &under_slats).1);
    assert!(aliased > 0.9 && calm < 0.1, "{aliased} and {calm}");

    // Half a texel wide, and between the texels' centres.
    let rods =
        Rig::new([ground(12.0), Shapes::default().sheet([-0.02, -2.0], [0.02, 2.0], 4.0).finish()]);
    let rods = rods.sun(Sun::towards(DVec3::Y));
    let [missed, found] =
        [1, 4].map(|samples| spread(&rods, MomentMap { samples, ..plain }, &under_slats).1);
    assert!(missed == 0.0 && (found - 0.5).abs() < 0.02, "{missed} and {found}");
}
