//! A host's WGSL, which moves vertices and cuts holes.

use glam::{DQuat, DVec3};
use sciara::{Cutout, Effect, Error};

use super::*;
use crate::host::Host;
use crate::refusals::assert_names;

/// Its names are also the rasteriser's, and the other effect's.
const WIND: Effect = Effect {
    wgsl: "const TEAM = 9.0;
        struct Triangle { lean: f32 }
        fn project(height: f32) -> Triangle { return Triangle(height * height / TEAM); }
        fn move_vertex(vertex: SciaraVertex) -> vec3f {
            return vertex.position + vec3f(vertex.effect_values[1].x * project(vertex.position.y).lean, 0.0, 0.0);
        }",
    reach: 2.0,
};
/// It has a byte-order mark, and a name that is nearly a hook's.
const DISSOLVE: Effect = Effect {
    wgsl:
        "\u{feff}fn project(point: SciaraVertex) -> f32 { return point.position.x + point.custom.w; }
        fn _is_solid(point: SciaraVertex) -> bool { return true; }
        fn is_solid(point: SciaraVertex) -> bool { return project(point) < point.caster_values.y; }",
    reach: 0.0,
};

#[test]
fn a_sway_matches_on_every_frame_and_stops_at_its_reach() {
    let swayed = |by: f32| warped(&bar(), |at| at + Vec3::X * (by * at.y * at.y / 9.0).min(2.0));
    let sways = [-2.0, 1.0, 4.0];
    let mut double = Double::new(sways.map(swayed));
    let caster = double.stand_in(&data(&bar()));
    let [_, wind] = [DISSOLVE, WIND].map(|it| double.renderer.shadows.add_effect(&it).unwrap());
    double.renderer.shadows.set_effect(caster, Some((wind, [0.0; 4]))).unwrap();
    let blow = |double: &mut Double, at: usize| {
        double.renderer.shadows.set_effect_values(wind, &[0.0, 0.0, 0.0, 0.0, sways[at]]).unwrap();
        double.assert_matches(at);
    };
    (0..3).for_each(|at| blow(&mut double, at));
    assert_eq!(double.redrawn(), 0);
    double.at_night([-3.0, 5.0, -3.0]);
    (0..2).for_each(|at| blow(&mut double, at));
}

#[test]
fn a_dissolve_cuts_large_and_small_triangles_as_well_as_their_alpha_does() {
    let sheet =
        |x: [f32; 2], far: f32| Shapes::default().sheet([x[0], -3.0], [x[1], far], 1.5).finish();
    let mut double = Double::new([-1.0, 1.0].map(|edge| sheet([-3.0, edge], -0.5)));
    let dissolve = double.renderer.shadows.add_effect(&DISSOLVE).unwrap();
    let mut strips = Shapes::default();
    for x in (0..400).map(|at| at as f32 / 100.0 - 2.0) {
        strips.sheet([x, -3.0], [x + 0.01, 2.0], 1.5);
    }
    let casters = [sheet([-3.0, -0.5], 2.0), warped(&strips.finish(), |at| at + Vec3::X * 1.5)]
        .map(|mesh| {
            // Alpha takes the near half away, and the custom value moves the dissolve's edge by 3.
            let alphas = Vec::from_iter(mesh.positions.iter().map(|at| f32::from(at[2] < 0.0)));
            let cutout = Cutout { vertex_alpha: Some(&alphas), ..Cutout::default() };
            double.stand_in(
                &data(&mesh).with_cutout(cutout).with_custom(&vec![[3.0; 4]; alphas.len()]),
            )
        });
    for (baked, edge) in [2.0, 4.0].into_iter().enumerate() {
        for caster in casters {
            double
                .renderer
                .shadows
                .set_effect(caster, Some((dissolve, [0.0, edge, 0.0, 0.0])))
                .unwrap();
        }
        double.assert_matches(baked);
    }
    double.at_night([-2.0, 5.0, -4.0]);
    double.assert_matches(1);
}

#[test]
fn a_billboard_casts_its_full_width_and_does_not_shadow_itself() {
    let card = Shapes::default()
        .polygon(&[[-0.7, -0.7, 0.0], [0.7, -0.7, 0.0], [0.7, 0.7, 0.0], [-0.7, 0.7, 0.0]])
        .finish();
    let mut double = Double::new([card.clone()]);
    let caster = double.stand_in(&data(&card));
    let wgsl = "fn move_vertex(vertex: SciaraVertex) -> vec3f { return sciara_face_light(vertex, vec3f(0.0), 1.0); }";
    let shadows = &mut double.renderer.shadows;
    let facing = shadows.add_effect(&Effect { wgsl, reach: 3.0 }).unwrap();
    shadows.set_effect(caster, Some((facing, [0.0; 4]))).unwrap();
    shadows.set_transform(caster, moved(0.0, 2.0, 0.0).to_cols_array_2d()).unwrap();

    let towards = DVec3::new(0.7, 0.65, 0.3).normalize();
    double.rig.shot.suns[0].towards = towards;
    let turn = DQuat::from_rotation_y(towards.x.atan2(towards.z))
        * DQuat::from_rotation_x(-towards.y.asin());
    double.rig.shot.instances[1].world_from_mesh = moved(0.0, 2.0, 0.0) * DMat4::from_quat(turn);
    double.assert_matches(0);

    double.rig.shot.instances[1].world_from_mesh = moved(0.0, 2.0, 0.0);
    let seen = double.visibility(0).into_iter().zip(double.rig.positions());
    let on_card = Vec::from_iter(seen.filter(|(_, at)| at.is_some_and(|at| at.y > 1.0)));
    assert!(on_card.len() > 1000 && on_card.iter().all(|&(lit, _)| lit == 1.0));
}

#[test]
fn an_effect_or_a_plane_that_first_appears_between_two_views_reaches_both() {
    let mut host = Host::new();
    // Already a mover, so that no buffer grows between the views.
    for mask in [1, 3] {
        host.shadows.set_mask(host.slab, mask).unwrap();
        host.along_x(None, [0.0]);
    }
    let views = [host.view, host.shadows.add_view()];
    for has_plane in [false, true] {
        host.view = views[0];
        let first = host.record(None).unwrap();
        if has_plane {
            let plane = sciara::SectionPlane::new([-1.0, 0.0, 0.0], [-1.0, 0.0, 0.0]);
            host.shadows.set_section_planes(&[plane]).unwrap();
        } else {
            let dissolve = host.shadows.add_effect(&DISSOLVE).unwrap();
            host.shadows.set_effect(host.slab, Some((dissolve, [1.0; 4]))).unwrap();
        }
        host.view = views[1];
        GPU.queue.submit([first.finish(), host.record(None).unwrap().finish()]);
        for view in views {
            host.view = view;
            assert_eq!(host.along_x(None, [-1.5, 0.0, 1.5]), [has_plane.into(), 0.0, 1.0]);
        }
    }
}

#[test]
fn broken_wgsl_is_refused_with_its_line() {
    let mut host = Host::new();
    let body = |line: &str| {
        format!("// A comment.\r\nfn is_solid(point: SciaraVertex) -> bool {{\n{line}\n}}")
    };
    for (wgsl, expected, cause) in [
        (body("return point.positon.x > 0.0;"), 3, "positon"),
        (body("return true"), 4, "expected"),
        (body("let a = 1.0;\nreturn a + point.custom > vec4(1u);"), 4, ""),
        (body("discard;\nreturn true;"), 2, "no `discard`"),
        (body("return dpdx(point.position.x) > 0.0;"), 2, "derivatives"),
        ("\nfn is_solid(point: vec3f) -> bool { return true; }".into(), 2, "SciaraVertex"),
        (body("return t > 0.0;") + "\n@group(0) @binding(0) var<uniform> t: f32;", 5, "bindings"),
        (body("workgroupBarrier();\nreturn true;"), 2, "barriers"),
        (body("var parts = modf(point.position);\nreturn parts.whole.x > 0.0;"), 3, "`let`"),
        (String::new(), 1, "must define"),
    ] {
        let error = host.shadows.add_effect(&Effect { wgsl: &wgsl, reach: 1.0 }).unwrap_err();
        assert!(matches!(error, Error::Wgsl { line, .. } if line == expected), "{wgsl}: {error}");
        assert_names(Err::<(), _>(error), cause);
    }
    for reach in [0.0, -1.0, f32::NAN] {
        assert_names(host.shadows.add_effect(&Effect { reach, ..WIND }), "reach");
    }
    let wind = host.shadows.add_effect(&WIND).unwrap();
    assert_names(host.shadows.set_effect_values(wind, &[0.0; 17]), "limit of 16");
    assert_names(host.shadows.set_effect(host.slab, Some((wind, [f32::NAN; 4]))), "finite");
    host.shadows.set_effect(host.slab, Some((wind, [0.0; 4]))).unwrap();
    assert_names(host.shadows.remove_effect(wind), "still used by 1 caster");
    host.shadows.set_effect(host.slab, None).unwrap();
    host.shadows.remove_effect(wind).unwrap();
    assert_eq!(host.along_x(None, [0.0, 9.0]), [0.0, 1.0]);
}
