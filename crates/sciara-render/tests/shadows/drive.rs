//! The endless drive: what its parts cast, and that nothing wears out on the way.

use sciara::Settings;
use sciara_render::{Lighting, Renderer, Shot};
use sciara_scene::drive::Drive;
use sciara_scene::{Mesh, Role, Sun, Weather};
use sciara_truth::Tracer;

use crate::rig::*;

#[test]
fn only_a_solid_casts() {
    for role in [Role::Solid, Role::Marking, Role::Window, Role::Bulb, Role::Water] {
        let mut rig = Rig::new([ground(40.0), Mesh { role, ..cube() }]);
        rig.shot.size = [96, 64];
        let dark = rig
            .sun(Sun::at_degrees(30.0, 30.0))
            .fresh()
            .into_iter()
            .filter(|&lit| lit < 0.5)
            .count();
        assert_eq!(dark > 0, role == Role::Solid, "{role:?}: {dark}");
    }
}

#[test]
fn the_suns_glints_on_water_go_out_in_shadow() {
    let mut water = Mesh { role: Role::Water, ..ground(40.0) };
    (water.material.roughness, water.material.base_color) = (0.14, [0.0, 0.0, 0.0, 1.0]);
    // It is out of sight, between the sun and the water.
    let roof = block([-30.0, 9.0, -50.0], [30.0, 9.1, 0.0]);
    let mut rig = Rig::new([water, roof]).sun(Sun::at_degrees(27.0, 180.0));
    (rig.shot.size, rig.shot.weather) = ([96, 64], Some(Weather::CLEAR));
    let mut renderer = rig.renderer();
    let mut glints = |shot: &Shot| {
        let picture = renderer.color(shot, 1, || ()).unwrap();
        picture.enumerate_pixels().filter(|&(_, y, pixel)| y > 20 && pixel[0] > 220).count()
    };
    assert_eq!(glints(&rig.shot), 0);
    rig.shot.instances.pop();
    assert!(glints(&rig.shot) > 20);
}

/// What is measured on one stretch of a journey.
#[derive(Debug)]
struct Stretch {
    error: f64,
    /// That of a first frame of the same shot, moved to the origin.
    fresh_error: f64,
    gpu_bytes: u64,
    /// Where the system tells.
    resident_bytes: Option<u64>,
}

/// Streams every block on the way through the library, and renders three frames after each 10 km.
fn journey(kilometres: u32, reach: f64, size: [u32; 2]) -> Vec<Stretch> {
    let mut drive = Drive::new(reach);
    let [mut renderer, mut fresh] =
        [(); 2].map(|()| Renderer::new(&GPU, drive.scene(), Settings::default()).unwrap());
    let stretch = |index: u32| {
        while drive.meters() < f64::from(index) * 1e4 {
            drive.advance(0.5, None);
            renderer.place(&drive.scene().instances).unwrap();
        }
        let frames = [(); 3].map(|()| {
            drive.advance(1.0 / 60.0, None);
            let shot =
                Shot { lamps: Vec::new(), ..Shot::of_drive(&drive, &Lighting::default(), size) };
            (renderer.visibility(&shot).unwrap(), shot)
        });
        let [.., (visibility, shot)] = frames;
        let truth = Tracer::new(drive.scene()).picture(&shot.camera, shot.shown(), size, 32, || ());
        let rig = Rig { scene: Default::default(), shot }.carried(1.0, -drive.position());
        let stretch = Stretch {
            error: truth.score(&visibility).error(),
            fresh_error: truth.score(&rig.fresh_with(&mut fresh)).error(),
            gpu_bytes: renderer.shadows.geometry_bytes() + renderer.shadows.shadow_bytes(),
            resident_bytes: resident_bytes(),
        };
        println!(
            "{:.0} km, {:.0} km out, {} blocks: {stretch:?}",
            drive.meters() / 1e3,
            drive.position().length() / 1e3,
            drive.blocks_streamed()
        );
        stretch
    };
    (1..=kilometres / 10).map(stretch).collect()
}

fn resident_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(1024 * line.split_whitespace().next()?.parse::<u64>().ok()?)
}

/// The second half of a journey takes at most 5% more than the first.
#[track_caller]
fn assert_flat(stretches: &[Stretch], bytes: fn(&Stretch) -> Option<u64>) {
    let halves: [_; 2] = stretches.split_at(stretches.len() / 2).into();
    let [first, second] = halves.map(|half| half.iter().filter_map(bytes).max().unwrap_or(0));
    assert!(second <= first + first / 20, "{first} bytes grew to {second}");
}

/// In each half of a journey, the error is within a tenth of what it would be fresh at the origin.
#[track_caller]
fn assert_no_wear(stretches: &[Stretch]) {
    assert_flat(stretches, |it| Some(it.gpu_bytes));
    for half in stretches.chunks(stretches.len() / 2) {
        let mean = |of: fn(&Stretch) -> f64| half.iter().map(of).sum::<f64>() / half.len() as f64;
        let (error, fresh_error) = (mean(|it| it.error), mean(|it| it.fresh_error));
        println!("error {:.2}%, and fresh {:.2}%", 100.0 * error, 100.0 * fresh_error);
        assert!(fresh_error > 0.0 && error < 1.1 * fresh_error && error < 0.05);
    }
}

#[test]
fn twenty_kilometres_change_neither_memory_nor_error() {
    assert_no_wear(&journey(20, 90.0, [256, 144]));
}

#[test]
#[ignore = "takes many minutes, and must run alone"]
fn a_thousand_kilometres_change_neither_memory_nor_error() {
    let stretches = journey(1000, Drive::REACH, [256, 144]);
    assert_no_wear(&stretches);
    assert_flat(&stretches, |it| it.resident_bytes);
}
