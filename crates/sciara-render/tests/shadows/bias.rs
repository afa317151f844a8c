//! Neither acne nor leaks, with no bias to set.

use glam::{DMat4, DVec3};
use sciara_render::Shot;
use sciara_scene::{Lamp, Mesh, Shapes, Sun};

use crate::rig::*;

fn post() -> Mesh {
    block([-0.1, 0.0, -0.1], [0.1, 1.0, 0.1])
}

#[test]
fn open_ground_has_no_acne_under_a_low_sun() {
    let rig = Rig::new([ground(200.0), post()]).seen([5.0, 6.0, 12.0], [5.0, 0.0, 0.0]);
    let (mut renderer, positions) = (rig.renderer(), rig.positions());
    for elevation in [30.0, 10.0, 5.0, 2.0, 1.0] {
        let visibility =
            renderer.visibility(&rig.clone().sun(Sun::at_degrees(elevation, -90.0)).shot).unwrap();
        let is_open = |at: DVec3| at.y < 1e-3 && (at.z.abs() > 0.5 || at.x < -0.5);
        let open = visibility.iter().zip(&positions).filter(|(_, at)| at.is_some_and(is_open));
        let (count, darkest) =
            open.fold((0, 1f32), |(count, least), (&lit, _)| (count + 1, least.min(lit)));
        assert!(count > 100_000 && darkest >= 0.99, "{elevation}°: {darkest} among {count} pixels");
    }
}

#[test]
fn a_shadow_under_a_five_degree_sun_is_attached_and_as_long_as_it_should_be() {
    let rig = Rig::new([ground(200.0), post()]).sun(Sun::at_degrees(5.0, -90.0));
    let rig = rig.seen([6.0, 9.0, 0.0], [6.0, 0.0, 0.0]);
    let along = |(lit, at): (f32, Option<DVec3>)| {
        at.filter(|at| at.y < 1e-3 && at.z.abs() < 0.04 && at.x > 0.1).map(|at| (at.x - 0.1, lit))
    };
    let line: Vec<_> = rig.fresh().into_iter().zip(rig.positions()).filter_map(along).collect();
    assert!(line.iter().all(|&(x, lit)| x > 10.0 || lit < 0.1), "there is a gap");
    let length = line.iter().filter(|&&(_, lit)| lit < 0.5).map(|&(x, _)| x).fold(0.0, f64::max);
    // One texel, of about a pixel, is 0.27 m long on this ground.
    assert!((length - 11.43).abs() < 0.27, "{length} m");
}

/// 6 × 3 × 6 inside, on a ground that runs on outside.
fn sealed_room(thickness: f32) -> Rig {
    let (out, top) = (3.0 + thickness, 3.0 + thickness);
    let mut room = Shapes::default();
    if thickness == 0.0 {
        room.block([-3.0, 0.0, -3.0], [3.0; 3]);
    } else {
        room.block([-out, 3.0, -out], [out, top, out]);
        room.block([-out, 0.0, -out], [-3.0, 3.0, out]).block([3.0, 0.0, -out], [out, 3.0, out]);
        room.block([-3.0, 0.0, -out], [3.0, 3.0, -3.0]).block([-3.0, 0.0, 3.0], [3.0, 3.0, out]);
    }
    Rig::new([ground(40.0), room.finish()])
}

#[test]
fn no_light_leaks_into_a_sealed_room() {
    let mut leaks = Vec::new();
    for thickness in [0.2, 0.02, 0.0] {
        // Larger texels are the harder test.
        let room = sealed_room(thickness).sized([320, 180]);
        let mut renderer = room.renderer();
        // The views come last, since they share much of what is drawn for a light.
        let mut look = |shot: Shot, light: String| {
            for (eye, target) in
                [([2.0, 1.6, 2.2], [-3.0, 1.2, -3.0]), ([-1.0, 1.2, -1.5], [3.0, 1.8, 2.0])]
            {
                let shot = Rig { shot: shot.clone(), ..room.clone() }.seen(eye, target).shot;
                let count =
                    renderer.visibility(&shot).unwrap().iter().filter(|&&lit| lit > 0.01).count();
                leaks.extend((count > 0).then(|| (thickness, light.clone(), count)));
            }
        };
        let suns = [8.0, 35.0, 65.0]
            .into_iter()
            .flat_map(|up| (0..8).map(move |turn| (up, 45.0 * f64::from(turn))));
        let odd = [(90.0, 0.0), (50.0, 17.0), (20.0, 250.0), (80.0, 130.0)];
        // These graze the inside of a wall, as do the last two lamps.
        let grazing = [(27.0, -0.4), (50.0, 179.0), (75.0, 3.0)];
        for (elevation, azimuth) in suns.chain(odd).chain(grazing) {
            let shot = room.clone().sun(Sun::at_degrees(elevation, azimuth)).shot;
            look(shot, format!("a sun at {elevation}°, {azimuth}°"));
        }
        for at in [
            [-5.0, 2.0, 0.0],
            [-4.0, 5.0, -4.0],
            [0.0, 6.0, 0.0],
            [5.0, 4.0, 5.0],
            [-1.0, 0.5, -6.0],
            [2.83, 4.17, -3.23],
            [-2.98, 5.55, 3.7],
        ] {
            let lamps = vec![Lamp { radius: 0.03, range: 20.0, ..Lamp::at(at.into()) }];
            let shot = Shot { suns: Vec::new(), lamps, shown_lamp: Some(0), ..room.shot.clone() };
            look(shot, format!("a lamp at {at:?}"));
        }
    }
    assert!(leaks.is_empty(), "(thickness, light, pixels): {leaks:?}");
}

#[test]
fn a_shadow_that_crosses_the_edge_of_the_screen_grows_by_a_pixel_at_most() {
    let mut slats = Shapes::default();
    for z in (-10..15).map(|slat| 2.0 * slat as f32) {
        slats.sheet([-30.0, z], [30.0, z + 1.0], 6.0);
    }
    let sun = Sun { diameter_radians: 0.0, ..Sun::at_degrees(40.0, 160.0) };
    let rig = Rig::new([ground(40.0), slats.finish()]).sized([320, 180]).sun(sun);
    let mut renderer = rig.renderer();
    for x in [-5.0, -2.0, 2.0, 5.0] {
        let rig = rig.clone().seen([x, 5.0, 2.0], [0.0, 0.0, -1.0]);
        let (truth, shown) = (rig.truth(), renderer.visibility(&rig.shot).unwrap());
        // The outermost pixels may be beside an edge that is off the screen.
        let inner =
            pixels(truth.size).zip(shown).filter(|([x, y], _)| x % 319 != 0 && y % 179 != 0);
        let is_open = |[x, y]: [u32; 2]| truth.around(x, y, 2).all(|it| it.judged() == Some(1.0));
        let dark: Vec<_> = inner.filter(|&(at, lit)| lit < 0.9 && is_open(at)).collect();
        assert!(dark.is_empty(), "{x}: {dark:?}");
    }
}

#[test]
fn a_wires_soft_shadow_has_no_dark_speck_at_the_edge_of_the_screen() {
    let mut wires = Shapes::default();
    for x in (-4..=4).map(|wire| 0.3 * wire as f32) {
        wires.rod([[2.0 * x, 9.0, -9.0], [0.0, 9.0, 30.0]], [0.012; 2], 8);
    }
    let rig = Rig::new([ground(40.0), wires.finish()]).sun(Sun::at_degrees(90.0, 0.0));
    let rig = rig.seen([0.0, 1.0, 1.0], [0.0, 0.0, 0.0]);
    let darkest = rig.fresh().into_iter().fold(1.0, f32::min);
    assert!((0.5..0.75).contains(&darkest), "{darkest}");
}

#[test]
fn a_sealed_room_stays_dark_where_its_roofs_penumbra_is_several_pixels_wide() {
    let room = sealed_room(0.02).seen([2.0, 1.6, 2.2], [-3.0, 1.2, -3.0]);
    let mut renderer = room.renderer();
    for (up, round) in [(90.0, 0.0), (85.0, 45.0), (75.0, 3.0), (50.0, 88.0)] {
        let sun = Sun { diameter_radians: 0.03, ..Sun::at_degrees(up, round) };
        let shown = renderer.visibility(&room.clone().sun(sun).shot).unwrap();
        assert!(shown.iter().all(|&lit| lit <= 0.01), "{up}°, {round}°");
    }
}

#[test]
fn a_sheet_is_lit_from_behind() {
    let flat = Shapes::default()
        .polygon(&[[-2.0, 0.0, 0.0], [-2.0, 3.0, 0.0], [2.0, 3.0, 0.0], [2.0, 0.0, 0.0]])
        .finish();
    // Shading normals that stray from the sheet's, as a normal map's do.
    let normals = vec![[0.6, 0.0, -0.8], [-0.5, 0.5, -0.7], [0.0, -0.7, -0.7], [0.7, 0.5, -0.5]];
    for sheet in [flat.clone(), Mesh { normals, ..flat }] {
        let rig = Rig::new([sheet])
            .seen([1.0, 2.0, 5.0], [0.0, 1.5, 0.0])
            .sun(Sun::at_degrees(30.0, 50.0));
        assert!(rig.positions().iter().flatten().count() > 30_000);
        assert!(rig.fresh().iter().all(|&lit| lit >= 0.99));
    }
}

#[test]
fn a_smooth_ball_has_no_acne() {
    let mut rig =
        Rig::new([ground(40.0), Shapes::default().ball([0.0; 3], [1.5; 3], 200).finish()]);
    rig.shot.instances[1].world_from_mesh = DMat4::from_translation(DVec3::Y * 1.5);
    rig = rig.sun(Sun::at_degrees(40.0, -70.0));
    rig.assert_matches(&rig.fresh(), "ball");
}
