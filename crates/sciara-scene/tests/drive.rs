//! The endless drive, with nothing drawn.

use glam::DVec3;
use sciara_scene::drive::{Controls, Day, Drive};
use sciara_scene::{Instance, Role};

const REACH: f64 = 150.0;
const FRAME: f64 = 1.0 / 60.0;

fn place(instance: &Instance) -> DVec3 {
    instance.world_from_mesh.w_axis.truncate()
}

/// From the nearest street's centre line.
fn off_street(at: DVec3) -> f64 {
    let offset = (at - (at / 66.0).round() * 66.0).abs();
    offset.x.min(offset.z)
}

#[test]
fn it_starts_at_22_metres_a_second_and_is_the_same_every_time() {
    let [mut one, mut other] = [(); 2].map(|()| Drive::new(REACH));
    let start = one.position();
    one.advance(FRAME, None);
    assert!((one.position().distance(start) / FRAME - 22.0).abs() < 1e-6);
    other.advance(FRAME, None);
    [&mut one, &mut other].into_iter().for_each(|drive| drive.advance(40.0, None));
    assert!(one.scene().instances == other.scene().instances);
}

#[test]
fn the_autopilot_goes_far_and_the_city_is_always_there_around_it() {
    let (mut drive, mut most) = (Drive::new(REACH), [0; 2]);
    for step in 0..4000 {
        drive.advance(0.25, None);
        let (scene, car) = (drive.scene(), drive.position());
        most[step / 2000] = scene.instances.len();
        assert!(off_street(car) < 4.6, "{car}");
        // Each block has one set of markings, placed at its middle.
        let marked =
            scene.instances.iter().filter(|it| scene.meshes[it.mesh].role == Role::Marking);
        let middles: Vec<_> = marked.map(place).collect();
        for way in [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z] {
            let far = car + way * 0.9 * REACH;
            assert!(
                middles.iter().any(|&it| (it - far).abs().max_element() <= 33.0),
                "step {step}"
            );
        }
        assert!(middles.iter().all(|it| it.distance(car) < REACH + 70.0), "step {step}");
    }
    assert!(drive.position().length() > 10_000.0, "{}", drive.position());
    assert!(most[1] <= most[0] * 11 / 10, "{most:?}");
}

#[test]
fn a_steered_car_obeys_stays_on_the_road_and_is_taken_back_by_the_autopilot() {
    let after = |steering, throttle| {
        let mut drive = Drive::new(REACH);
        drive.advance(0.3, Some(Controls { steering, throttle }));
        drive
    };
    assert!(after(-1.0, 0.0).position().x < after(0.0, 0.0).position().x - 0.3);
    assert!(after(0.0, -1.0).speed() < 20.0 && after(0.0, 1.0).speed() > 23.0);
    for steering in [-1.0, -0.3, 0.2, 1.0] {
        let mut drive = after(0.0, 0.0);
        for _ in 0..100 {
            drive.advance(0.2, Some(Controls { steering, throttle: 1.0 }));
            assert!(off_street(drive.position()) < 4.6);
        }
        let left_at = drive.position();
        drive.advance(90.0, None);
        assert!(drive.position().distance(left_at) > 500.0, "{steering}");
    }
}

#[test]
fn six_moods_follow_each_other_with_no_jump_and_lamps_shine_only_in_the_dark() {
    for (mood, degrees) in [("noon", 35.6), ("morning", 15.1), ("sunset", 9.2)] {
        let elevation = Day::at(mood).unwrap().sun().towards.y.asin().to_degrees();
        assert!((elevation - degrees).abs() < 1e-9, "{mood}");
    }
    let (mut drive, mut seen) = (Drive::new(REACH), Vec::new());
    for _ in 0..1600 {
        let before = drive.day.sun().towards;
        drive.advance(0.1, None);
        assert!(drive.day.sun().towards.angle_between(before) < 0.08);
        assert_eq!(drive.lamps().len() > 2, drive.weather().night > 0.5);
        seen.push(drive.day.mood());
    }
    seen.dedup();
    assert_eq!(seen, ["noon", "haze", "sunset", "night", "dawn", "morning", "noon"]);
    drive.day.skip();
    assert_eq!(drive.day.mood(), "haze");
    assert!(Day::at("teatime").unwrap_err().contains("sunset"));
}
