//! Surfaces that receive shadows and cast none, however far they are from the casters.

use glam::DVec3;
use sciara_scene::Sun;

use crate::rig::*;

/// Visibility with only the last instance casting.
fn with_one_caster(rig: &Rig) -> Vec<f32> {
    let mut renderer = rig.renderer();
    renderer.frame(&rig.shot, sciara_render::Show::Visibility).unwrap();
    renderer.shadows.set_visible(renderer.caster(0).unwrap(), false).unwrap();
    rig.fresh_with(&mut renderer)
}

#[test]
fn a_far_caster_has_the_same_shadow_on_a_ground_that_does_not_cast() {
    for (width, distance, diameter_degrees) in
        [(2.0, 100.0, 0.53), (0.5, 150.0, 0.53), (2.0, 4.0, 10.0), (2.0, 1000.0, 0.0)]
    {
        let sun = Sun {
            diameter_radians: f64::to_radians(diameter_degrees),
            ..Sun::at_degrees(45.0, -120.0)
        };
        let half = width / 2.0;
        let mut rig =
            Rig::new([ground(40.0), block([-half, 0.0, -half], [half, 0.1, half])]).sun(sun);
        rig.shot.instances[1].world_from_mesh =
            glam::DMat4::from_translation(sun.towards * distance);
        rig = rig.seen([0.0, 4.0, 8.0], DVec3::ZERO);

        let (truth, shown) = (rig.truth(), with_one_caster(&rig));
        let [error, without] = [&shown, &vec![1.0; shown.len()]].map(|it| truth.score(it));
        let case = format!("{width} m at {distance} m: {error:?} against {without:?}");
        assert!(error.error() < without.error() / 4.0 && error.badly_wrong < 2e-3, "{case}");
    }
}
