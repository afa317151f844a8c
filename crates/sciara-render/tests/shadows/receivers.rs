//! Surfaces that receive shadows and cast none, however far they are from the casters.

use glam::{DMat4, DVec3};
use sciara_scene::Sun;

use crate::rig::*;

#[test]
fn a_far_caster_has_the_same_shadow_on_a_ground_that_does_not_cast() {
    let slab = Rig::new([ground(40.0), block([-0.5, 0.0, -0.5], [0.5, 0.1, 0.5])]);
    let mut renderer = slab.renderer();
    renderer.visibility(&slab.clone().sized([1, 1]).shot).unwrap();
    renderer.shadows.set_visible(renderer.caster(0).unwrap(), false).unwrap();
    for (width, distance, diameter_degrees) in
        [(2.0, 100.0, 0.53), (0.5, 150.0, 0.53), (2.0, 4.0, 10.0), (2.0, 1000.0, 0.0)]
    {
        let sun = Sun {
            diameter_radians: f64::to_radians(diameter_degrees),
            ..Sun::at_degrees(45.0, -120.0)
        };
        let mut rig = slab.clone().sun(sun);
        rig.shot.instances[1].world_from_mesh = DMat4::from_translation(sun.towards * distance)
            * DMat4::from_scale(DVec3::new(width, 1.0, width));
        rig = rig.seen([0.0, 4.0, 8.0], DVec3::ZERO);

        let (truth, shown) = (rig.truth(), rig.fresh_with(&mut renderer));
        let [error, without] = [&shown, &vec![1.0; shown.len()]].map(|it| truth.score(it));
        let case = format!("{width} m at {distance} m: {error:?} against {without:?}");
        assert!(error.error() < without.error() / 4.0 && error.badly_wrong < 2e-3, "{case}");
    }
}
