//! The cache saves work and never shows.

use glam::{DMat4, DVec3};
use sciara_render::{Renderer, Show};
use sciara_scene::{AlphaMode, Instance, Material, Shapes, Sun};

use crate::rig::*;

/// The box, with a ball and a wholly cut-out cube to swap in.
fn toys() -> Rig {
    let mut rig = Rig::the_box();
    rig.scene.add_mesh(Shapes::default().ball([0.0, 0.7, 0.0], [0.7; 3], 48).finish());
    let clear =
        Material { base_color: [0.0; 4], alpha: AlphaMode::Mask(0.5), ..Material::default() };
    rig.scene.add_mesh(sciara_scene::Mesh { material: clear, ..cube() });
    rig
}

#[track_caller]
fn assert_fresh_then_idle(
    rig: &Rig,
    renderer: &mut Renderer,
    case: impl std::fmt::Debug,
) -> Vec<f32> {
    let cached = renderer.visibility(&rig.shot).unwrap();
    assert_same(&cached, &rig.fresh_with(renderer), &case);
    let next = renderer.frame(&rig.shot, Show::Visibility).unwrap().stats;
    assert_eq!((next.triangles, next.texels), (0, 0), "{case:?}");
    cached
}

#[test]
fn a_still_frame_draws_nothing_and_equals_the_first_exactly() {
    let rig = toys();
    let mut renderer = rig.renderer();
    assert_eq!(renderer.frame(&rig.shot, Show::Visibility).unwrap().stats.triangles, 14);
    assert_eq!(assert_fresh_then_idle(&rig, &mut renderer, "still"), rig.fresh());
}

#[test]
fn no_edit_leaves_a_ghost() {
    type Edit = fn(&mut Vec<Instance>);
    let edits: [(&str, Edit); 7] = [
        ("teleport", |placed| placed[1].world_from_mesh = moved(3.0, 0.0, -2.0)),
        ("swap the mesh", |placed| placed[1].mesh = 2),
        ("swap the material", |placed| placed[1].mesh = 3),
        ("swap back", |placed| placed[1].mesh = 1),
        ("remove", |placed| placed.truncate(1)),
        ("reuse its slot", |placed| {
            placed.push(Instance { mesh: 2, world_from_mesh: moved(-2.0, 0.0, 0.0) })
        }),
        ("remove the last caster", |placed| placed.clear()),
    ];
    let mut rig = toys();
    let mut renderer = rig.renderer();
    let mut before = renderer.visibility(&rig.shot).unwrap();
    for (name, edit) in edits {
        edit(&mut rig.shot.instances);
        let after = assert_fresh_then_idle(&rig, &mut renderer, name);
        assert!(mean_difference(&before, &after) > 1e-3, "{name} changed nothing");
        before = after;
    }
}

#[test]
fn a_small_mover_redraws_little() {
    let mut rig = toys();
    let mut renderer = rig.renderer();
    let first = renderer.frame(&rig.shot, Show::Visibility).unwrap().stats;
    rig.shot.instances[1].world_from_mesh = moved(0.1, 0.0, 0.0);
    let next = renderer.frame(&rig.shot, Show::Visibility).unwrap().stats;
    assert!(next.texels > 0 && next.texels < first.texels / 3, "{next:?} after {first:?}");
}

#[test]
fn cached_frame_equals_fresh_frame_after_random_edits() {
    let random = &mut fastrand::Rng::with_seed(2);
    let point = |random: &mut fastrand::Rng, reach: f64| {
        DVec3::new(random.f64() - 0.5, random.f64() / 4.0, random.f64() - 0.5) * reach
    };
    let mut rig = toys();
    rig.shot.size = [320, 180];
    // Balls pile up, and each fresh frame draws them all. This one still has several clusters.
    rig.scene.meshes[2] = Shapes::default().ball([0.0, 0.7, 0.0], [0.7; 3], 20).finish();
    let mut renderer = rig.renderer();
    for step in 0..80 {
        for _ in 0..random.u32(1..4) {
            let scale = DMat4::from_scale(DVec3::splat(0.1 + 3.0 * random.f64().powi(3)));
            let world_from_mesh = DMat4::from_translation(point(random, 12.0))
                * DMat4::from_rotation_x(random.f64())
                * scale;
            let instance = Instance { mesh: random.usize(1..4), world_from_mesh };
            let (placed, camera) = (&mut rig.shot.instances, &mut rig.shot.camera);
            let any = random.usize(..placed.len());
            match random.u32(..12) {
                0..=2 => placed.push(instance),
                3..=5 if any > 0 => placed[any] = instance,
                6 if any > 0 => drop(placed.swap_remove(any)),
                7..=9 => camera.eye += point(random, 1.0).with_y(0.0),
                10 => rig = rig.seen(point(random, 40.0) + DVec3::Y, point(random, 4.0)),
                11 => {
                    rig.shot.suns[0] =
                        Sun::at_degrees(10.0 + 80.0 * random.f64(), 360.0 * random.f64())
                }
                _ => {}
            }
        }
        assert_fresh_then_idle(&rig, &mut renderer, step);
    }
}

#[test]
fn any_change_to_the_size_of_the_pool_keeps_the_shadows() {
    let rig = toys();
    let mut renderer = rig.renderer();
    for pages in 110..114 {
        let pages = sciara::Pages { pool_pages: Some(pages), ..Default::default() };
        renderer.shadows.set_settings(pages.into()).unwrap();
        assert_fresh_then_idle(&rig, &mut renderer, pages);
    }
}

#[test]
fn pages_that_drop_out_for_a_moment_are_not_redrawn_unless_a_caster_has_changed() {
    let mut rig = toys();
    let (mut renderer, ahead) = (rig.renderer(), rig.shot.camera);
    let mut aside = ahead;
    aside.world_from_view = glam::DMat3::from_rotation_y(0.2) * ahead.world_from_view;
    let mut glance = |rig: &mut Rig, camera| {
        rig.shot.camera = camera;
        let cached = renderer.visibility(&rig.shot).unwrap();
        let stats = renderer.shadows.stats(renderer.view).unwrap().unwrap();
        assert_same(&cached, &rig.fresh_with(&mut renderer), "after a glance");
        stats.pages_added
    };
    let added = [ahead, aside, ahead, aside].map(|camera| glance(&mut rig, camera));
    assert!(added[1] > 0 && added[2..] == [0, 0], "{added:?}");
    rig.shot.instances[1].world_from_mesh = moved(6.0, 0.0, 0.0);
    assert!([aside, ahead].map(|camera| glance(&mut rig, camera))[1] > 0);
}
