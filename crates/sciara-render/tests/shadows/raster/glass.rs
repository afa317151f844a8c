//! Receivers that are in no depth buffer.

use glam::Vec3;
use sciara_scene::Lens;

use super::*;
use crate::host::probe;

#[test]
fn glass_and_fog_have_their_own_shadows_and_not_those_behind_them() {
    // Its top is against the sky, and its foot against ground that is lit and shadowed otherwise.
    let corners = [[-2.0, 0.3, 2.0], [2.0, 0.3, 2.0], [2.0, 4.0, 2.0], [-2.0, 4.0, 2.0]];
    let pane = Shapes::default().polygon(&corners).finish();
    let (roof, wall) =
        (block([-6.0, 6.0, 2.0], [0.0, 6.1, 9.0]), block([0.5, 0.0, -1.0], [4.0, 1.0, 0.0]));
    let rig = Rig::new([ground(40.0), roof, wall]).seen([0.0, 2.0, 8.0], [0.0, 2.0, 0.0]);
    let rig = rig.sun(Sun::at_degrees(45.0, 5.0)).and_lamp([0.3, 10.0, 9.0]);
    let (mut painter, tracer) = (Painter::new(&rig, 1, "plain"), Tracer::new(&rig.scene));
    painter.glass = vec![pane.clone()];
    let glazed = Rig::new([pane]).scene;
    // It lines the lit half up with shadowed ground at a depth whose key has the same low bits.
    let long_lens = rig.clone().lens(Lens::Perspective { fov_radians: 2f64.to_radians() });
    let long_lens = long_lens.seen([3.0, 4.0, 8.0], [0.3, 1.72, 2.0]);
    let random = &mut fastrand::Rng::with_seed(5);
    let mut fog =
        || Vec3::new(6.0 * random.f32() - 3.0, 0.2 + 3.8 * random.f32(), 3.0 - 9.0 * random.f32());
    let fog: Vec<_> = (0..1000).map(|_| fog()).collect();

    for ((light, rig), (_, long_lens)) in
        rig.under_each_light().into_iter().zip(long_lens.under_each_light())
    {
        let trace = |at| tracer.visibility(at, rig.shot.shown(), 8, [0.5; 2]);
        // Returns the share that is in shadow.
        let judge = |what: &str, points: Vec<(DVec3, f32)>| {
            // They may be coarser, so a point within two pixels of a shadow's edge is not judged.
            let around = DVec3::AXES.map(|axis| [axis * 0.05, axis * -0.05]).concat();
            let is_wrong = |&&(at, lit): &&(DVec3, f32)| {
                let right = trace(at);
                (lit - right).abs() > 0.02 && around.iter().all(|&step| trace(at + step) == right)
            };
            assert_eq!(points.iter().find(is_wrong), None, "{what}, light {light}");
            points.iter().filter(|&&(_, lit)| lit == 0.0).count() as f32 / points.len() as f32
        };
        let on_glass = |rig: &Rig, shown: Vec<f32>| {
            let mut rig = Rig { scene: glazed.clone(), ..rig.clone() };
            rig.shot.instances = glazed.instances.clone();
            rig.positions()
                .into_iter()
                .zip(shown)
                .filter_map(|(at, lit)| Some((at?, lit)))
                .collect()
        };
        assert_eq!(judge("long lens", on_glass(&long_lens, painter.alone(&long_lens, light))), 0.0);

        let viewport = painter.viewport(&rig, light);
        let glass = judge("glass", on_glass(&rig, painter.paint(&[viewport]).remove(0)));
        let in_fog = probe(&painter.shadows, viewport.view, light, &fog, Vec3::ZERO);
        let fog = judge("fog", fog.iter().map(|at| at.as_dvec3()).zip(in_fog).collect());
        assert!([glass, fog].iter().all(|dark| (0.2..0.6).contains(dark)), "{glass}, {fog}");
    }
}
