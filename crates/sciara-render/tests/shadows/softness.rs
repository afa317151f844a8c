//! Penumbrae follow the sun's size and direction.

use glam::DVec3;
use sciara_scene::{Lens, Shapes, Sun};

use crate::rig::*;

#[test]
fn penumbra_grows_with_the_gap() {
    // Between V = 0.1 and V = 0.9, a disc's penumbra spans this share of its whole width.
    const MIDDLE_SHARE: f64 = 0.687;
    let cases = [(1.0, 0.0093), (10.0, 0.093), (100.0, 0.93)];
    let roof = |(height, _)| Shapes::default().sheet([-300.0; 2], [0.0, 300.0], height).finish();
    let roofs = Rig::new([ground(600.0)].into_iter().chain(cases.map(roof)));
    let mut renderer = roofs.renderer();
    for (mesh, (height, width)) in (1..).zip(cases) {
        let rig = roofs.showing(mesh).sun(Sun::towards(DVec3::Y));
        for pixels_across in [8.0, 25.0, 300.0] {
            // From under the roof, looking straight down.
            let (eye, pixel) = (0.9 * f64::from(height), width / pixels_across);
            let fov_radians = 2.0 * (pixel * f64::from(SIZE[1]) / 2.0 / eye).atan();
            let rig = rig
                .clone()
                .lens(Lens::Perspective { fov_radians })
                .seen([0.0, eye, 0.0], DVec3::ZERO);
            let visibility = renderer.visibility(&rig.shot).unwrap();
            let between = visibility.iter().filter(|lit| (0.1..0.9).contains(*lit)).count();
            let measured = between as f64 / f64::from(SIZE[1]) * pixel / MIDDLE_SHARE;
            assert!(
                (measured / width - 1.0).abs() <= 0.15,
                "{height} m, {pixels_across} px: {measured} for {width}"
            );
        }
    }
}

#[test]
fn a_sun_of_no_size_gives_hard_shadows() {
    let rig = Rig::new([ground(40.0), block([-12.0, 20.0, -12.0], [-10.0, 20.1, -10.0])]);
    let soft = Sun::towards(DVec3::new(-11.0, 20.0, -11.0));
    let mut renderer = rig.renderer();
    let [soft, hard] = [soft, Sun { diameter_radians: 0.0, ..soft }].map(|sun| {
        let rig = rig.clone().sun(sun);
        let visibility = renderer.visibility(&rig.shot).unwrap();
        assert!(rig.truth().score(&visibility).error() < 1e-3);
        visibility.iter().filter(|lit| (0.01..0.99).contains(*lit)).count()
    });
    assert!(hard * 8 < soft, "{hard} and {soft} pixels are partly lit");
}

#[test]
fn a_sharp_shadow_stays_sharp_beside_a_wide_penumbra() {
    let fence = (0..6)
        .map(|bar| block([-2.0, 0.3, bar as f32 * 0.5 - 1.0], [0.0, 0.32, bar as f32 * 0.5 - 0.8]));
    let roof = Shapes::default().sheet([0.2, -50.0], [50.0, 50.0], 80.0).finish();
    let rig = Rig::new(fence.chain([ground(200.0), roof]))
        .sun(Sun::towards(DVec3::Y))
        .seen([-0.5, 1.2, 2.5], [-0.3, 0.0, 0.5]);
    let score = rig.truth().score(&rig.fresh());
    assert!(score.error() < 0.01 && score.badly_wrong < 0.005, "{score:?}");
}

#[test]
fn the_sun_passes_the_zenith_without_a_jump() {
    let rig = Rig::new([ground(40.0), block([-1.0, 2.0, -1.0], [1.0, 2.1, 1.0])]);
    let mut renderer = rig.renderer();
    // The second run of steps crosses the angle at which the light's axes switch.
    for middle in [90.0, 81.89] {
        let mut previous: Option<Vec<f32>> = None;
        for step in -2..=2 {
            let elevation = middle + 0.01 * f64::from(step);
            let sun = if elevation == 90.0 {
                Sun::towards(DVec3::Y)
            } else {
                Sun::at_degrees(elevation, 30.0)
            };
            let rig = rig.clone().sun(sun);
            let visibility = renderer.visibility(&rig.shot).unwrap();
            rig.assert_matches(&visibility, elevation);
            let change = previous.map_or(0.0, |previous| mean_difference(&previous, &visibility));
            assert!(change < 3e-4, "{elevation}°: {change}");
            previous = Some(visibility);
        }
    }
}
