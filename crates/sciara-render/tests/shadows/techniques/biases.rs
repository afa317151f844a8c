//! Too little bias gives acne and too much a gap. The automatic one gives neither.

use sciara::{Bias, Faces, Filter, FixedBox, ManualBias, MomentMap, Pattern, Pcf, Volume};
use sciara_scene::Sun;

use super::*;

const NONE: ManualBias = ManualBias {
    constant: 0.0,
    slope_scaled: 0.0,
    normal_offset: 0.0,
    caster_constant: 0.0,
    caster_slope: 0.0,
};

fn open_ground() -> Vec<DVec3> {
    line([-3.0, 0.0, 1.5], [3.0, 0.0, 2.5], 500)
}

#[test]
fn no_bias_gives_acne_each_bias_cures_it_and_too_much_gives_a_gap() {
    let rig = Rig::the_box().sun(Sun::at_degrees(45.0, -90.0));
    let (truth, mut renderer) = (rig.truth(), rig.renderer());
    let shadow = truth.score(&vec![1.0; truth.pixels.len()]).error();
    let constant = |constant| ManualBias { constant, ..NONE };
    for layout in [small("auto"), small("cascades")] {
        let mut score = |bias| {
            let settings = layout.clone().with_filter(Filter::Hard).with_bias(bias);
            truth.score(&rig.under(&mut renderer, settings))
        };
        assert!(score(Bias::Manual(NONE)).too_dark > 0.3);
        let cures = [
            constant(0.002),
            ManualBias { slope_scaled: 0.007, ..NONE },
            ManualBias { normal_offset: 1.5, ..NONE },
            ManualBias { caster_constant: 35_000.0, ..NONE },
            ManualBias { caster_slope: 2.0, ..NONE },
        ];
        for bias in cures.map(Bias::Manual).into_iter().chain([Bias::Automatic]) {
            let score = score(bias);
            assert!(score.error() < shadow / 3.0, "{bias:?}: {score:?} of {shadow}");
        }
        assert!(score(Bias::Manual(constant(0.1))).too_lit > shadow / 2.0);
    }
}

#[test]
fn wide_filters_give_no_acne_and_no_growing_gap() {
    let rig = Rig::the_box().sun(Sun::at_degrees(15.0, -90.0));
    let at_foot = line([0.55, 0.0, 0.0], [1.0, 0.0, 0.0], 10);
    let mut renderer = rig.renderer();
    for radius in [1.0, 4.0, 16.0] {
        let pcf = |pattern| {
            Filter::Pcf(Pcf { width: 5, spacing: radius / 2.0, pattern, ..Pcf::default() })
        };
        let map = MomentMap { blur_width: 2 * radius as u32 + 1, ..Default::default() };
        let vsm = Filter::Vsm(sciara::Vsm { map, ..Default::default() });
        let evsm = Filter::Evsm4(sciara::Evsm { map, ..Default::default() });
        let msm = Filter::Msm(sciara::Msm { map, ..Default::default() });
        for filter in [pcf(Pattern::Square), pcf(Pattern::Disc), vsm, evsm, msm] {
            // Texels of 8 mm, so that the widest filter is narrower than the box.
            let volume = Some(Volume { centre: [0.0, 0.0, 1.0], width: 8.0, depth: 11.0 });
            let layout = FixedBox { resolution: 1024, volume };
            renderer.shadows.set_settings(Settings::from(layout).with_filter(filter)).unwrap();
            let lit = rig.at_points(&mut renderer, &[at_foot.clone(), open_ground()].concat());
            let (foot, open) = lit.split_at(at_foot.len());
            assert!(least(open.to_vec()) >= 0.99, "{filter:?}: {}", least(open.to_vec()));
            assert!(most(foot.to_vec()) < 0.01, "{filter:?}: {foot:?}");
        }
    }
}

#[test]
fn a_wide_filter_does_not_take_the_floor_for_a_blocker_of_the_wall() {
    let rig =
        Rig::the_box().sun(Sun::at_degrees(50.0, 20.0)).seen([0.0, 0.6, 2.0], [0.0, 0.3, 0.0]);
    let wide = Filter::Pcf(Pcf { width: 9, spacing: 3.0, ..Pcf::default() });
    let lit = rig.under(&mut rig.renderer(), small("cascades").with_filter(wide));
    let on_wall = |at: &Option<DVec3>| at.is_some_and(|at| at.z > 0.49 && at.y > 1e-3);
    let wall = lit.into_iter().zip(rig.positions()).filter(|(_, at)| on_wall(at));
    assert_eq!(least(wall.map(|(lit, _)| lit)), 1.0);
}

#[test]
fn only_the_chosen_faces_cast_even_in_a_mirror() {
    let up = Shapes::default().sheet([-3.0, -1.0], [-1.0, 1.0], 2.0).finish();
    let mut down = Shapes::default().sheet([1.0, -1.0], [3.0, 1.0], 2.0).finish();
    down.indices.reverse();
    let mut rig = Rig::new([up, down]).sun(Sun::towards(DVec3::Y));
    let mut renderer = rig.renderer();
    for z_scale in [1.0, -1.0] {
        let mirror = glam::DMat4::from_scale(DVec3::new(1.0, 1.0, z_scale));
        rig.shot.instances.iter_mut().for_each(|instance| instance.world_from_mesh = mirror);
        for preset in ["auto", "fixed"] {
            for (faces, expected) in
                [(Faces::Both, [0.0, 0.0]), (Faces::Front, [0.0, 1.0]), (Faces::Back, [1.0, 0.0])]
            {
                renderer.shadows.set_settings(small(preset).with_faces(faces)).unwrap();
                let lit = rig.at_points(&mut renderer, &line([-2.0, 0.0, 0.0], [2.0, 0.0, 0.0], 2));
                assert_eq!(lit, expected, "{preset}, {faces:?}, {z_scale}");
            }
        }
    }
}
