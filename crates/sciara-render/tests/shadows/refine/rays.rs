//! `rays` and `hybrid`.

use glam::DMat4;
use sciara::{Cascades, Filter, Layout, MeshData, Rays, Refine};
use sciara_truth::{Pixel, Tracer, Truth};

use super::*;
use crate::host::{Host, probe};
use crate::refusals::assert_names;

fn renderer(rig: &Rig, name: &str) -> Renderer {
    Renderer::new(&GPU, &rig.scene, preset(name)).unwrap()
}

/// A rod's hard shadow can lie wholly between pixels. Then nothing shows that one of them is on its
/// edge, to within the 256th of a pixel that a rasteriser rounds to.
fn without_knife_edges(rig: &Rig, mut truth: Truth) -> Truth {
    let (tracer, fine_size) = (Tracer::new(&rig.scene), truth.size.map(|side| 256 * side));
    let is_hard = rig.shot.suns[0].diameter_radians == 0.0;
    for ([x, y], pixel) in pixels(truth.size).zip(&mut truth.pixels).filter(|_| is_hard) {
        let around = [[127, 127], [127, 128], [128, 127], [128, 128]].map(|[right, down]| {
            let at = [256 * x + right, 256 * y + down];
            tracer.pixel(&rig.shot.camera, rig.shot.shown(), fine_size, at, 1)
        });
        if around.iter().any(|other| other != pixel) {
            *pixel = Pixel::Unjudged;
        }
    }
    truth
}

#[test]
fn rays_and_hybrid_meet_their_errors_and_hybrid_traces_under_a_quarter_as_many() {
    let soft = clutter();
    let sharp = soft.clone().sun(hard(soft.shot.suns[0]));
    let mut renderers = ["rays", "hybrid"].map(|name| renderer(&soft, name));
    for (rig, most) in [(sharp, [0.0005, 0.002]), (soft, [0.005; 2])] {
        let truth = rig.truth();
        let sure = without_knife_edges(&rig, truth.clone());
        let [all, few] = [0, 1].map(|at| {
            let visibility = renderers[at].visibility(&rig.shot).unwrap();
            assert_matches_truth(&sure, &visibility, at);
            assert!(truth.score(&visibility).error() < most[at]);
            stats(&renderers[at])
        });
        assert!(few.rays > 0 && 4 * few.rays < all.rays, "{} against {}", few.rays, all.rays);
        assert_eq!((all.rays_cut_short, all.texels), (0, 0));
    }
}

#[test]
fn instances_move_with_no_trail_and_a_still_frame_traces_nothing() {
    let mut rig = clutter();
    let mut renderer = renderer(&rig, "rays");
    let places = [
        moved(2.0, 0.5, 2.0) * DMat4::from_scale([-1.0, 1.0, 1.0].into()),
        moved(-1.0, 1.0, 3.0)
            * DMat4::from_rotation_z(0.3)
            * DMat4::from_scale([2.0, 0.0, 1.0].into()),
        moved(0.0, 0.0, 2.0)
            * DMat4::from_scale([3.0, 0.1, 1.0].into())
            * DMat4::from_rotation_y(0.5),
    ];
    let mut last = Vec::new();
    for place in places {
        rig.shot.instances[1].world_from_mesh = place;
        last = renderer.visibility(&rig.shot).unwrap();
        rig.assert_matches(&last, place);
    }
    assert_eq!(renderer.visibility(&rig.shot).unwrap(), last);
    assert_eq!(stats(&renderer).rays, 0);
    assert_eq!(rig.fresh_with(&mut renderer), last);
    // The depth buffer does not change with this.
    renderer.shadows.set_mask(renderer.caster(1).unwrap(), 0).unwrap();
    assert!(mean_difference(&renderer.visibility(&rig.shot).unwrap(), &last) > 1e-4);
}

#[test]
fn rays_need_no_offset_at_any_scale_place_or_slant() {
    let rig = Rig::the_box().sized(SMALL).sun(hard(Sun::at_degrees(45.0, -120.0)));
    let mut renderer = renderer(&rig, "rays");
    let reference = renderer.visibility(&rig.shot).unwrap();
    for (scale, offset) in [(1e-3, 0.0), (1e3, 0.0), (1.0, 6.4e6)] {
        let carried = rig.clone().carried(scale, DVec3::splat(offset));
        assert_same(&renderer.visibility(&carried.shot).unwrap(), &reference, (scale, offset));
    }
    let low = rig.clone().sun(hard(Sun::at_degrees(1.0, 90.0)));
    let lit = renderer.visibility(&low.shot).unwrap();
    let is_open = |at: DVec3| at.y.abs() < 1e-3 && (at.z.abs() > 0.51 || at.x > 0.51);
    let open = low.positions().into_iter().zip(lit).filter(|(at, _)| at.is_some_and(is_open));
    assert_eq!(open.map(|(_, lit)| lit).reduce(f32::min), Some(1.0));
    // From inside the box, whose walls have no thickness.
    let mut inside = rig.seen([0.3, 0.6, 0.3], [-0.5, 0.2, -0.5]);
    inside.shot.camera.near = 0.01;
    for azimuth in [30.0, 140.0, -100.0] {
        inside = inside.sun(Sun::at_degrees(40.0, azimuth));
        assert_eq!(
            renderer.visibility(&inside.shot).unwrap().into_iter().reduce(f32::max),
            Some(0.0)
        );
    }
}

#[test]
fn wide_suns_spheres_and_rectangles_are_clean_on_the_first_frame() {
    let slab = block([-2.0, 1.5, -1.5], [0.0, 1.6, 0.5]);
    let rig = Rig::new([ground(20.0), slab]).seen([1.0, 3.0, 5.0], [0.0; 3]).sized(SMALL);
    let lamp = Lamp::at([-3.0, 5.0, -2.0].into());
    let rectangle = Some([DVec3::new(1.2, 0.0, 0.9), DVec3::new(-0.12, 0.0, 0.16)]);
    let cases = [
        rig.clone().sun(Sun { diameter_radians: 0.4, ..rig.shot.suns[0] }),
        at_night(rig.clone(), [Lamp { radius: 0.7, ..lamp }]),
        at_night(rig.clone(), [Lamp { rectangle, ..lamp }]),
    ];
    let mut renderers = ["rays", "hybrid"].map(|name| renderer(&rig, name));
    for rig in cases {
        let truth = rig.truth();
        for renderer in &mut renderers {
            let shown = renderer.visibility(&rig.shot).unwrap();
            let judged = truth
                .pixels
                .iter()
                .zip(shown)
                .filter_map(|(it, shown)| Some((it.judged()?, shown)));
            let in_penumbra = judged.filter(|(right, _)| (0.1..0.9).contains(right));
            let errors = Vec::from_iter(in_penumbra.map(|(right, shown)| (right - shown).abs()));
            let mean = errors.iter().sum::<f32>() / errors.len() as f32;
            // Eight rays alone are out by 0.07.
            assert!(
                errors.len() > 1500 && mean < 0.025,
                "{mean} over {}, {:?}",
                errors.len(),
                rig.shot.shown()
            );
        }
    }
}

#[test]
fn lamps_past_a_pixels_list_and_frames_with_no_depth_buffer_are_traced_by_the_host() {
    let lamps = (0..9).map(|at| Lamp::at([f64::from(at) - 4.0, 4.0, -3.0].into()));
    let mut rig = at_night(Rig::the_box().sized([160, 90]), lamps);
    let mut renderer = renderer(&rig, "rays");
    for (lamp, shares_depth) in [(6, true), (8, true), (0, false)] {
        (rig.shot.shown_lamp, rig.shot.shares_depth) = (Some(lamp), shares_depth);
        rig.assert_matches(&renderer.visibility(&rig.shot).unwrap(), lamp);
    }
}

#[test]
fn points_in_mid_air_and_behind_the_camera_are_exact() {
    let rig = clutter().sun(hard(Sun::at_degrees(30.0, 170.0)));
    let (mut renderer, tracer) = (renderer(&rig, "rays"), Tracer::new(&rig.scene));
    renderer.visibility(&rig.shot).unwrap();
    let random = &mut fastrand::Rng::with_seed(7);
    let mut point =
        || DVec3::new(8.0 * random.f64() - 4.0, 1.5 * random.f64(), 12.0 * random.f64() - 2.0);
    let points = Vec::from_iter((0..1000).map(|_| point()));
    let from_eye = Vec::from_iter(points.iter().map(|at| (at - rig.shot.camera.eye).as_vec3()));
    let right = Vec::from_iter(
        points.iter().map(|&at| tracer.visibility(at, rig.shot.shown(), 1, [0.5; 2])),
    );
    assert!(right.iter().filter(|&&lit| lit == 0.0).count() > 20);
    assert_eq!(probe(&renderer.shadows, renderer.view, 0, &from_eye, Vec3::ZERO), right);
}

#[test]
fn empty_scenes_and_degenerate_and_coincident_triangles_work() {
    let mut host = Host::new();
    host.shadows.set_settings(preset("rays")).unwrap();
    let points =
        [[5.0, 2.0, -1.0], [7.0, 2.0, 1.0], [6.0, 2.0, 0.0], [7.0, 2.0, -3.0], [3.0, 2.0, 3.0]];
    let indices = [[0, 0, 0], [0, 2, 1], [1, 1, 3], [4, 1, 3]].repeat(500).concat();
    let junk = host.shadows.add_mesh(&MeshData::new(&points, &indices)).unwrap();
    let places = [DMat4::IDENTITY, DMat4::IDENTITY, DMat4::from_scale(DVec3::ZERO)];
    let casters = places.map(|it| host.shadows.add_caster(junk, it.to_cols_array_2d()).unwrap());
    assert_eq!(host.along_x(None, [0.0, 4.0, 6.0]), [0.0, 1.0, 0.0]);
    casters.into_iter().chain([host.slab]).for_each(|it| host.shadows.remove_caster(it).unwrap());
    assert_eq!(host.along_x(None, [0.0, 6.0]), [1.0; 2]);
}

#[test]
fn a_ray_that_no_tree_can_help_is_cut_short_and_reported() {
    // Slivers whose boxes are all the same, and which block next to nothing.
    let sliver = [[-0.5, 1.0, -0.5], [0.5, 1.0, 0.5], [0.5, 1.0, 0.5001]];
    let heap =
        Mesh { positions: sliver.into(), indices: [0, 1, 2].repeat(9000), ..Mesh::default() };
    let rig = Rig::new([ground(20.0), heap]).sun(hard(Sun::towards(DVec3::Y))).sized([64, 36]);
    let mut renderer =
        sciara_render::Renderer::new(&PLAIN_GPU, &rig.scene, preset("rays")).unwrap();
    let lit = renderer.visibility(&rig.shot).unwrap();
    let dark = lit.iter().filter(|&&lit| lit == 0.0).count();
    assert!((1..30).contains(&dark), "{dark}");
    assert!((1..=dark).contains(&(stats(&renderer).rays_cut_short as usize)));
}

#[test]
fn settings_that_cannot_trace_are_refused_and_change_nothing() {
    let shadows = &mut sciara::Shadows::new(&PLAIN_GPU.device, Settings::default()).unwrap();
    let rays = |rays| Settings::from(Layout::None).with_refine(Refine::Rays(rays));
    let required = Rays { hardware: sciara::Hardware::Required, ..Rays::default() };
    for (settings, cause) in [
        (rays(required), "this device has no ray queries"),
        (rays(Rays { per_pixel: 0, ..Rays::default() }), "refine.rays.per_pixel is 0"),
        (preset("rays").with_refine(Refine::Contact), "only rays give shadows"),
        (preset("hybrid").with_filter(Filter::Hard), "refine.rays cannot go with filter.hard"),
        (Settings::from(Cascades::default()).with_refine(preset("rays").refine), "layout.cascades"),
    ] {
        assert_names(shadows.set_settings(settings), cause);
    }
    assert_eq!(*shadows.settings(), Settings::default());
    for edges in [[[1.0, 0.0, 0.0], [1.0, 0.0, 1.0]], [[0.0; 3], [1.0, 0.0, 0.0]]] {
        assert_names(shadows.add_light(sciara::Lamp::rectangle([0.0; 3], edges)), "half edges");
    }
}

#[test]
fn many_small_casters_far_from_the_origin_cut_no_ray_short() {
    let mut rig = Rig::new([ground(4.0), block([0.0; 3], [0.01; 3])]).sized([64, 36]);
    let pebble = rig.shot.instances.pop().unwrap();
    let place = |at: u32| moved(f64::from(at % 100) * 0.02, 0.05, f64::from(at / 100) * 0.02);
    let pebbles =
        (0..10_000).map(|at| sciara_scene::Instance { world_from_mesh: place(at), ..pebble });
    rig.shot.instances.extend(pebbles);
    let mut renderer = renderer(&rig, "rays");
    renderer.visibility(&rig.carried(1.0, DVec3::splat(6.4e6)).shot).unwrap();
    assert!(stats(&renderer).rays > 0 && stats(&renderer).rays_cut_short == 0);
}
