//! Coarse meshes that are shaded as if they were smooth.

use super::*;

#[test]
fn a_coarse_ball_has_a_smooth_terminator_and_is_still_dark_in_a_shadow() {
    let mut balls = Shapes::default();
    balls.ball([0.0, 1.5, 0.0], [1.0; 3], 12).ball([0.0, 1.5, -4.0], [1.0; 3], 12);
    let screen = block([-3.1, 0.0, -7.0], [-3.0, 6.0, -1.5]);
    let rig = Rig::new([balls.finish(), screen]).seen([0.5, 3.0, 4.0], [0.0, 1.5, 0.0]);
    let rig = rig.sun(Sun::at_degrees(20.0, -83.0)).and_lamp([-6.0, 3.0, -0.7]);
    let (mut painter, tracer) = (Painter::new(&rig, 1, "rounded"), Tracer::new(&rig.scene));
    let from_behind = rig.clone().seen([2.0, 4.5, -1.0], [0.0, 1.5, -2.0]);
    for (light, rig) in [rig.under_each_light(), from_behind.under_each_light()].concat() {
        let (mut worst, mut worst_of_rays, mut sheltered) = (0f64, 0f64, 0);
        let shown = painter.alone(&rig, light);
        for (pixel, lit) in pixels(SIZE).zip(shown) {
            let seen = tracer.seen(&rig.shot.camera, SIZE, pixel);
            let Some(seen) = seen.filter(|seen| seen.position.x > -2.0) else { continue };
            let facing = seen.shading_normal.dot(towards(rig.shot.shown(), seen.position)).max(0.0);
            let is_open = seen.position.z > -2.0;
            let error = |lit: f32| f64::from(lit - f32::from(is_open)).abs() * facing;
            let traced = tracer.visibility(seen.position, rig.shot.shown(), 1, [0.0; 2]);
            (worst, worst_of_rays) = (worst.max(error(lit)), worst_of_rays.max(error(traced)));
            sheltered += u32::from(!is_open && facing > 0.1);
        }
        let case = format!("light {light}: {worst}, or {worst_of_rays} with plain rays");
        assert!(worst < 0.05 && worst_of_rays > 0.1 && sheltered > 1000, "{case}");
    }
}
