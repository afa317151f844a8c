//! Translucent casters.

use glam::{DMat4, Vec2};
use sciara::{ColorImage, MeshData, Stage, Translucency};
use sciara_truth::Tracer;

use super::*;
use crate::host::{Host, probe_colors};
use crate::refusals::assert_names;

const AMBER: Vec3 = Vec3::new(0.9, 0.5, 0.1);
const TEAL: Vec3 = Vec3::new(0.2, 0.6, 0.8);

#[test]
fn two_overlapping_panes_are_within_3_percent_in_each_channel_and_tint_nothing_in_front() {
    let panes = [(AMBER, -3.0, 2.0), (TEAL, -2.0, 2.5)];
    let panes =
        panes.map(|(color, x, y)| glass(color).sheet([x, -3.0], [x + 2.5, -0.5], y).finish());
    let shelf = block([-2.5, 2.8, -2.5], [-1.8, 2.85, -1.8]);
    let day = Rig::new([ground(20.0), shelf].into_iter().chain(panes)).sized(SMALL);
    let night = at_night(day.clone(), [Lamp { radius: 0.1, ..Lamp::at([-3.0, 7.0, -4.0].into()) }]);
    let (mut renderer, tracer, seen) = (day.renderer(), Tracer::new(&day.scene), day.positions());
    for (rig, light, names) in
        [(&day, 0, ["auto", "cascades", "rays"]), (&night, 4, ["auto", "hybrid", "rays"])]
    {
        let truth = tracer.color_picture(&rig.shot.camera, rig.shot.shown(), SMALL, 128, || ());
        let judged =
            pixels(SMALL).zip(&seen).zip(&truth.pixels).filter_map(|((pixel, &at), right)| {
                let centre = Vec2::from(pixel.map(|it| it as f32 + 0.5));
                Some((((at? - rig.shot.camera.eye).as_vec3(), centre), right.judged()?))
            });
        let (points, right): (Vec<_>, Vec<Vec3>) = judged.unzip();
        let is_under_both = |right: &&Vec3| right.abs_diff_eq(AMBER * TEAL, 1e-3);
        assert!(right.iter().filter(is_under_both).count() > 200);
        for name in names {
            renderer.shadows.set_settings(preset(name)).unwrap();
            renderer.visibility(&rig.shot).unwrap();
            // From the mask, and then from the host's own rays.
            for offset in [0.0, 50.0] {
                let points = Vec::from_iter(points.iter().map(|&(at, pixel)| (at, pixel + offset)));
                let found = probe_colors(&renderer.shadows, renderer.view, light, &points, Vec3::Y);
                let tinted = right.iter().zip(&found).filter(|(right, _)| right.x != right.z);
                let errors =
                    Vec::from_iter(tinted.map(|(right, found)| (right - found.truncate()).abs()));
                let mean = errors.iter().sum::<Vec3>() / errors.len() as f32;
                assert!(mean.max_element() < 0.03, "{name}, {light}, {offset}: {mean}");
                let height = |at: Vec3| f64::from(at.y) + rig.shot.camera.eye.y;
                let on_shelf = points.iter().zip(&found).filter(|((at, _), _)| height(*at) > 2.849);
                assert_eq!(
                    on_shelf.map(|(_, found)| found.min_element()).reduce(f32::min),
                    Some(1.0)
                );
            }
        }
    }
}

#[test]
fn images_vertex_colours_and_alpha_multiply_and_follow_their_caster() {
    let mut host = Host::new();
    let plain = (host.shadows.shader_key(), host.shadows.merged_layout_entries(0).len());
    let rgba = [[255, 0, 0, 255], [0, 0, 0, 102]];
    let image = ColorImage { size: [2, 1], rgba: &rgba, wrap: Default::default() };
    assert_names(host.shadows.add_color_image(&ColorImage { size: [3, 1], ..image }), "length");
    let image = host.shadows.add_color_image(&image).unwrap();
    let pane = Shapes::default().sheet([3.0, -1.0], [7.0, 1.0], 1.0).finish();
    let uvs = Vec::from_iter(pane.positions.iter().map(|at| [(at[0] - 3.0) / 4.0, 0.5]));
    let stained = Translucency {
        image: Some((image, &uvs)),
        vertex_colors: Some(&[[0.8, 1.0, 1.0, 1.0]; 4]),
        factor: [0.5, 1.0, 1.0, 1.0],
        cutoff: None,
    };
    let data = |translucency| {
        MeshData::new(&pane.positions, &pane.indices).with_translucency(translucency)
    };
    assert_names(
        host.shadows.add_mesh(&data(Translucency { factor: [f32::NAN; 4], ..stained })),
        "finite",
    );
    assert_eq!(host.shadows.shader_key(), plain.0);
    let mesh = host.shadows.add_mesh(&data(stained)).unwrap();
    assert_eq!(host.shadows.merged_layout_entries(0).len(), plain.1 + 2);
    let caster = host.shadows.add_caster(mesh, DMat4::IDENTITY.to_cols_array_2d()).unwrap();

    let (red, smoke) = (Vec3::new(0.4, 0.0, 0.0), Vec3::splat(0.6));
    for (x, expected) in [(0.0, [Vec3::ZERO, red, smoke]), (3.0, [Vec3::ZERO, Vec3::ONE, red])] {
        host.shadows.set_transform(caster, moved(x, 0.0, 0.0).to_cols_array_2d()).unwrap();
        host.along_x(None, [0.0]);
        let points = [0.0, 3.5, 6.5].map(|x| (Vec3::X * x, Vec2::ZERO));
        let found = probe_colors(&host.shadows, host.view, 0, &points, Vec3::ZERO);
        let is_right = |(found, color): (&glam::Vec4, Vec3)| {
            found.abs_diff_eq(color.extend(color.element_sum() / 3.0), 0.005)
        };
        assert!(found.iter().zip(expected).all(is_right), "{found:?}");
    }
}

#[test]
fn a_scene_with_no_translucent_mesh_has_no_rays_and_no_tracer() {
    let rig = Rig::the_box().sized([64, 36]);
    let mut renderer =
        Renderer::new(&sciara_render::Gpu::new().unwrap(), &rig.scene, Settings::default())
            .unwrap();
    renderer.visibility(&rig.shot).unwrap();
    assert!(stats(&renderer).stage_ms.contains(&(Stage::Refine, 0.0)));
    assert!(!renderer.shadows.wgsl(0).contains("trace("));
}
