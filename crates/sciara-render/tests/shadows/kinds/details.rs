//! A host's levels of detail, and proxies.

use sciara::Detail;

use super::*;
use crate::host::Host;
use crate::refusals::assert_names;

fn ball(radius: f32, segments: u32) -> Mesh {
    Shapes::default().ball([0.0, 1.0, 0.0], [radius; 3], segments).finish()
}

#[test]
fn a_hosts_details_save_triangles_at_a_distance_and_leave_no_patches() {
    // The simple ones stand proud of the fine one, so they would shadow it if they were used too near.
    let (fine, simple) = (ball(1.0, 200), [(1.002, 60), (1.012, 24)]);
    let meshes = simple.map(|(radius, segments)| ball(radius, segments));
    let details = [0, 1].map(|at| Detail { mesh: data(&meshes[at]), error: simple[at].0 - 1.0 });
    let mut double = Double::new([fine.clone()]);
    double.rig.shot.suns[0] = sciara_scene::Sun::at_degrees(30.0, 20.0);
    double.stand_in(&data(&fine).with_details(&details));
    let triangles = [4.0, 12.0, 200.0].map(|distance| {
        double.rig = double.rig.clone().seen([0.0, 0.5 * distance, distance], [0.0, 0.5, 0.0]);
        double.renderer.restart().unwrap();
        let visibility = double.visibility(0);
        assert_right_off_edges(&double.rig.truth(), &visibility, distance);
        assert!(visibility.iter().any(|&lit| lit < 0.5));
        double.renderer.shadows.stats(double.renderer.view).unwrap().unwrap().triangles
    });
    assert!(10 * triangles[2] < triangles[0], "{triangles:?}");
}

#[test]
fn a_proxy_casts_unseen_and_what_only_receives_casts_nothing() {
    let mut double = Double::new([cube()]);
    let roof = block([-2.0, 2.0, -3.0], [-0.2, 2.1, 0.0]);
    double.stand_in(&data(&roof));
    let (towards, visibility) = (double.rig.shot.suns[0].towards, double.visibility(0));
    let mut counts = [0; 2];
    for (lit, at) in visibility.into_iter().zip(double.rig.positions()) {
        let Some(at) = at.filter(|at| at.y < 1e-3 || at.y > 0.999) else { continue };
        let through = at + towards * (2.05 - at.y) / towards.y;
        let outside = ((through.x + 1.1).abs() - 0.9).max((through.z + 1.5).abs() - 1.5);
        assert!(outside.abs() < 0.12 || lit == f32::from(outside > 0.0), "{lit} at {at}");
        counts[usize::from(at.y > 0.5)] += usize::from(lit == 0.0);
    }
    assert!(counts.iter().all(|&dark| dark > 20), "{counts:?}");
}

#[test]
fn bad_details_are_refused() {
    let (shadows, mesh) = (&mut Host::new().shadows, cube());
    let detail = |error| Detail { mesh: data(&mesh), error };
    let custom = vec![[0.0; 4]; mesh.positions.len()];
    for (details, cause) in [
        (vec![detail(f32::NAN)], "the error of detail 0"),
        (vec![detail(0.2), detail(0.1)], "at least 0.2"),
        (vec![Detail { mesh: MeshData::new(&[], &[0; 3]), error: 0.1 }], "index 0 of detail 0"),
        (vec![Detail { mesh: data(&mesh).with_custom(&custom), error: 0.1 }], "custom values"),
    ] {
        assert_names(shadows.add_mesh(&data(&mesh).with_details(&details)), cause);
    }
}
