//! Contact shadows.

use sciara::{Cascades, Refine};
use sciara_truth::Tracer;

use super::*;

#[test]
fn contact_shadows_halve_what_coarse_maps_lose_near_contacts() {
    let mut pebbles = Shapes::default();
    for at in 0..40u8 {
        let [x, z] = [at % 8, at / 8].map(|step| 0.4 * f32::from(step) - 1.2);
        pebbles.block([x, 0.0, z], [x + 0.12, 0.06, z + 0.12]);
    }
    let day = Rig::new([ground(300.0), pebbles.finish()]).seen([0.0, 2.0, 3.0], [0.0; 3]);
    let night = at_night(day.clone(), [Lamp::at([-6.0, 5.0, -5.0].into())]);
    let cascades = Settings::from(Cascades { resolution: 512, ..Cascades::default() })
        .with_lamps(sciara::Lamps { budget_mib: 8, pixels_per_texel: 8.0 });
    let (mut renderer, tracer) = (day.renderer(), Tracer::new(&day.scene));
    for (rig, settings) in [(&day, cascades.clone()), (&day, preset("follow")), (&night, cascades)]
    {
        let near = tracer.near_contacts(&rig.truth(), &rig.shot.camera, 0.1);
        let [without, with] = [Refine::None, Refine::Contact].map(|refine| {
            renderer.shadows.set_settings(settings.clone().with_refine(refine)).unwrap();
            near.score(&renderer.visibility(&rig.shot).unwrap())
        });
        let gain = without.too_lit - with.too_lit;
        assert!(
            gain > with.too_lit && with.too_dark - without.too_dark < gain / 4.0,
            "{without:?}, {with:?}"
        );
    }
}

#[test]
fn a_bare_floor_under_a_grazing_lamp_has_no_false_shadow_behind_a_pole_near_the_lens() {
    let pole = Shapes::default().rod([[0.1, 0.0, 3.5], [0.1, 3.0, 3.5]], [0.03; 2], 12).finish();
    let day = Rig::new([ground(40.0), pole]).seen([0.0, 1.5, 4.0], [0.0; 3]).sized(SMALL);
    let night = at_night(day.clone(), [Lamp::at([-1.0, 0.05, 0.0].into())]);
    let mut renderer =
        Renderer::new(&GPU, &day.scene, preset("auto").with_refine(Refine::Contact)).unwrap();
    for rig in [day.sun(Sun::at_degrees(3.0, -90.0)), night] {
        let lit = renderer.visibility(&rig.shot).unwrap();
        // The pole's own shadow is out of view, and past 10 m the floor is edge-on to the lamp.
        let floor = rig
            .positions()
            .into_iter()
            .zip(lit)
            .filter(|(at, _)| at.is_some_and(|at| at.z < 3.2 && at.length() < 10.0));
        assert!(floor.map(|(_, lit)| lit).reduce(f32::min).unwrap() >= 0.99);
    }
}

#[test]
fn glass_in_the_depth_buffer_keeps_its_tint_down_to_its_foot() {
    let corners = [[-2.0, 0.0, 0.0], [2.0, 0.0, 0.0], [2.0, 2.0, 0.0], [-2.0, 2.0, 0.0]];
    let rig = Rig::new([ground(20.0), glass(Vec3::new(0.9, 0.5, 0.1)).polygon(&corners).finish()]);
    let (rig, settings) = (rig.sized(SMALL), preset("auto").with_refine(Refine::Contact));
    let mut renderer = Renderer::new(&GPU, &rig.scene, settings).unwrap();
    let shown = renderer.visibility(&rig.shot).unwrap();
    let judged = rig.truth().pixels.into_iter().zip(shown).filter(|(it, _)| it.judged().is_some());
    let darkest = judged.map(|(_, lit)| lit).reduce(f32::min).unwrap();
    assert!((0.45..0.55).contains(&darkest), "{darkest}");
}
