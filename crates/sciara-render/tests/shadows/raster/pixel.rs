//! `sciara_pixel_visibility`.

use super::*;

#[test]
fn every_pixel_of_the_depth_buffer_answers_as_its_point_does() {
    let ball = Shapes::default().ball([2.0, 1.0, 1.0], [0.7; 3], 24).finish();
    let rig = Rig::new([ground(12.0), cube(), ball]).and_lamp([-2.0, 3.0, 1.0]).sized([320, 180]);
    for preset in ["auto", "rays"] {
        let mut painter =
            Painter::with(&rig, 1, "agreement", sciara::Settings::preset(preset).unwrap());
        let weak = [sciara::Light::sun([1.0; 3]), sciara::Lamp::point([3.0, 4.0, 0.0]).into()]
            .map(|light| painter.shadows.add_light(light.with_strength(0.6)).unwrap().index());
        for light in [SUN, LAMP].into_iter().chain(weak) {
            let mut viewport = painter.viewport(&rig, light);
            viewport.camera.corner = [13, 6];
            let agreement = painter.paint(&[viewport]).remove(0);
            assert_eq!(
                agreement.into_iter().reduce(f32::min),
                Some(1.0),
                "{preset}, light {light}"
            );
            painter.shadows.remove_view(viewport.view).unwrap();
        }
    }
}

#[test]
fn a_pixel_has_no_answer_where_no_mask_has_the_whole_shadow() {
    let rig = Rig::the_box().seen([0.0, 6.0, 2.0], [0.0; 3]).sized([64, 36]);
    let settings = sciara::Settings::default().with_refine(sciara::Refine::Contact);
    let agreement = Painter::with(&rig, 1, "agreement", settings).alone(&rig, SUN);
    assert!(agreement.iter().all(|&it| it == 0.0));
}
