//! Levels of detail save triangles and do not show.

use glam::{DMat4, DVec3, Vec3};
use sciara_scene::Shapes;

use crate::rig::*;

#[test]
fn a_distant_fine_mesh_is_drawn_simpler_and_does_not_shadow_itself() {
    let mut rig =
        Rig::new([ground(40.0), Shapes::default().ball([0.0; 3], [0.01; 3], 600).finish()]);
    let stretched = DMat4::from_scale(DVec3::new(60.0, 100.0, 60.0));
    rig.shot.instances[1].world_from_mesh = moved(0.0, 1.0, 0.0) * stretched;
    rig = rig.seen([0.0, 8.0, 16.0], [0.0; 3]).sun(sciara_scene::Sun::at_degrees(30.0, -70.0));
    let mut renderer = rig.renderer();
    let visibility = renderer.visibility(&rig.shot).unwrap();
    let drawn = renderer.shadows.stats(renderer.view).unwrap().unwrap().triangles;
    assert!(drawn < rig.scene.triangle_count() / 3, "{drawn} of {}", rig.scene.triangle_count());
    rig.assert_matches(&visibility, "ball");
}

#[test]
fn a_cloud_of_specks_far_smaller_than_a_texel_still_casts() {
    let (mut random, mut cloud) = (fastrand::Rng::with_seed(6), Shapes::default());
    for _ in 0..60_000 {
        let at = Vec3::new(random.f32() - 0.5, 1.0 + 0.2 * random.f32(), random.f32() - 0.5);
        cloud.polygon(&[at, at + Vec3::X * 0.01, at + Vec3::Z * 0.01]);
    }
    let rig = Rig::new([ground(400.0), cloud.finish()]).seen([0.0, 40.0, 80.0], [0.0; 3]);
    let darkest = rig.fresh().into_iter().zip(rig.positions());
    let on_ground = darkest.filter(|(_, at)| at.is_some_and(|at| at.y < 0.1));
    assert!(on_ground.filter(|&(lit, _)| lit < 0.2).count() >= 2);
}
