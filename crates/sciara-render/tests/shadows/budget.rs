//! Over budget means coarser or slower, and reported. It never means missing.

use glam::DMat4;
use sciara::Pages;
use sciara_render::{Gpu, Renderer, Show};
use sciara_scene::{AlphaMode, Instance, Material, Shapes};

use crate::rig::*;

fn with_pool(rig: &Rig, pages: u32) -> Renderer {
    Renderer::new(&GPU, &rig.scene, Pages { pool_pages: Some(pages), ..Pages::default() }.into())
        .unwrap()
}

#[test]
fn a_small_pool_gives_coarser_shadows_and_says_so() {
    let mut rig = Rig::new([ground(40.0), block([-2.0, 0.0, -2.0], [1.0, 3.0, 1.0])]);
    rig.shot.size = [1280, 720];
    let truth = rig.truth();
    let without = truth.score(&vec![1.0; truth.pixels.len()]).error();
    let errors = [(16, true), (64, true), (1024, false)].map(|(pages, overloaded)| {
        let mut renderer = with_pool(&rig, pages);
        let error = truth.score(&renderer.visibility(&rig.shot).unwrap()).error();
        let stats = renderer.shadows.stats(renderer.view).unwrap().unwrap();
        assert!(
            stats.pages_resident <= pages && (stats.pages_refused > 0) == overloaded,
            "{stats:?}"
        );
        error
    });
    assert!(
        errors[0] < without / 4.0 && errors[1] < errors[0] && errors[2] < errors[1],
        "{errors:?} of {without}"
    );
}

#[test]
fn the_defaults_fit_in_48_mib_at_1080p_however_many_casters_there_are() {
    for copies in [0, 100_000] {
        let mut rig = Rig::the_box();
        let far_off =
            |copy| Instance { mesh: 1, world_from_mesh: moved(f64::from(copy), 0.0, 1e4) };
        rig.shot.instances.extend((0..copies).map(far_off));
        rig.shot.size = [1920, 1080];
        let mut renderer = rig.renderer();
        renderer.frame(&rig.shot, Show::Visibility).unwrap();
        assert!((40 << 20..=48 << 20).contains(&renderer.shadows.shadow_bytes()), "{copies}");
    }
}

#[test]
fn a_time_budget_starts_coarse_and_ends_as_sharp_as_none() {
    let rig = Rig::the_box();
    // So little that no frame can meet it, which makes the pace the same on any machine.
    let hurried = Pages { draw_budget_ms: Some(1e-9), ..Pages::default() };
    let refusal = Renderer::new(&PLAIN_GPU, &rig.scene, hurried.into()).err().unwrap();
    assert!(refusal.to_string().contains("TIMESTAMP_QUERY"));

    let mut renderer = Renderer::new(&Gpu::new().unwrap(), &rig.scene, hurried.into()).unwrap();
    let first = renderer.visibility(&rig.shot).unwrap();
    let stats = renderer.shadows.stats(renderer.view).unwrap().unwrap();
    assert!(stats.pages_refused > 0 && first.iter().any(|&lit| lit < 0.5), "{stats:?}");
    let mut frames =
        std::iter::repeat_with(|| renderer.frame(&rig.shot, Show::Visibility).unwrap());
    assert!(frames.by_ref().take(200).any(|frame| frame.stats.pages_added == 0));
    assert_same(&renderer.visibility(&rig.shot).unwrap(), &rig.fresh(), "caught up");
}

/// Many copies of a mesh that is out of view, and whose shadow is in it.
fn crowd(mesh: sciara_scene::Mesh, copies: usize) -> [Rig; 2] {
    let mut one = Rig::new([ground(40.0), mesh]);
    one.shot.instances[1].world_from_mesh =
        DMat4::from_translation(one.shot.suns[0].towards * 15.0);
    let mut many = one.clone();
    many.shot.instances.extend(std::iter::repeat_n::<Instance>(one.shot.instances[1], copies));
    [one, many]
}

#[test]
fn full_work_lists_change_nothing_but_speed() {
    // A cutout has no levels of detail to thin the crowd.
    let cutout = Material { alpha: AlphaMode::Mask(0.5), ..Material::default() };
    let many_clusters = crowd(Shapes::new(cutout).ball([0.0; 3], [0.3; 3], 256).finish(), 80);
    let many_large_triangles = crowd(Shapes::default().ball([0.0; 3], [1.5; 3], 24).finish(), 200);
    for (name, [one, many]) in [("clusters", many_clusters), ("pieces", many_large_triangles)] {
        let mut renderer = with_pool(&many, 64);
        let [(alone, false), (crowded, true)] = [one, many].map(|rig| {
            let visibility = renderer.visibility(&rig.shot).unwrap();
            (visibility, renderer.shadows.stats(renderer.view).unwrap().unwrap().overflowed)
        }) else {
            panic!("only the crowd of {name} should overflow");
        };
        assert!(alone.contains(&0.0));
        assert_same(&alone, &crowded, name);
    }
}

#[test]
fn a_large_caster_that_comes_after_a_full_list_is_drawn_whole() {
    // A stack of sheets beneath the ground fills the list, and only the roof casts on it.
    let one = Rig::new([ground(40.0)]);
    let roof = Instance { mesh: 0, world_from_mesh: moved(0.0, 5.0, 0.0) };
    let mut many = one.clone();
    let beneath =
        |sheet| Instance { mesh: 0, world_from_mesh: moved(0.0, -0.001 * f64::from(sheet), 0.0) };
    many.shot.instances.extend((1..1000).map(beneath));
    let mut renderer = with_pool(&many, 32);
    let [alone, crowded] = [one, many].map(|mut rig| {
        rig.shot.instances.push(roof);
        rig.fresh_with(&mut renderer)
    });
    assert!(alone.iter().filter(|&&lit| lit == 0.0).count() > 50_000);
    assert_same(&alone, &crowded, "roof");
}
