//! Any placement of any mesh casts as its triangles would.

use glam::{DMat4, DVec3, Vec3};
use image::{Rgba, RgbaImage};
use sciara_scene::{AlphaMode, Instance, Material, Mesh, Shapes, Sun, Texture, Wrap};
use sciara_truth::Tracer;

use crate::rig::*;

#[test]
fn mirrored_and_sheared_instances_equal_baked_geometry_on_their_first_frame() {
    let wedge = Shapes::default().prism(&[[0.1, 0.1], [0.6, 0.1], [0.1, 0.9]], -0.4, 0.3).finish();
    let parent = moved(0.0, 1.5, 0.0) * DMat4::from_rotation_y(0.7) * DMat4::from_rotation_z(0.3);
    let scales = [[-1.0, 1.0, 1.0], [-1.0, -1.0, 1.0], [10.0, 0.1, 1.0]];
    let transforms =
        scales.map(|scale| parent * DMat4::from_scale(scale.into()) * DMat4::from_rotation_x(0.4));
    let baked = transforms.map(|transform| {
        let bake =
            |&at: &[f32; 3]| transform.transform_point3(Vec3::from(at).as_dvec3()).as_vec3().into();
        let positions = wedge.positions.iter().map(bake).collect();
        Mesh { positions, normals: Vec::new(), ..wedge.clone() }
    });
    let mut rig = Rig::new([ground(40.0), wedge].into_iter().chain(baked));
    let mut renderer = rig.renderer();
    for (at, scale) in scales.into_iter().enumerate() {
        rig.shot.instances.truncate(1);
        renderer.visibility(&rig.shot).unwrap();
        rig.shot.instances.push(Instance { mesh: 1, world_from_mesh: transforms[at] });
        let instanced = renderer.visibility(&rig.shot).unwrap();
        assert_same(&instanced, &rig.showing(2 + at).fresh_with(&mut renderer), scale);
        rig.assert_matches(&instanced, scale);
    }
}

#[test]
fn a_tower_far_behind_the_camera_casts_whichever_way_it_turns() {
    let rig = Rig::new([ground(2000.0), block([-3.0, 0.0, 297.0], [3.0, 100.0, 303.0])])
        .sun(Sun::at_degrees(10.0, 0.0));
    let (mut renderer, tracer) = (rig.renderer(), Tracer::new(&rig.scene));
    for turn in 0..8 {
        let (x, z) = (f64::from(turn) * 45.0).to_radians().sin_cos();
        let rig = rig.clone().seen([0.0, 4.0, 0.0], [5.0 * x, 0.0, -5.0 * z]);
        let score = rig.sampled_score(&tracer, &renderer.visibility(&rig.shot).unwrap(), 23, 128);
        assert!(
            score.in_shadow > 0.05 && score.error() < score.in_shadow / 10.0,
            "turn {turn}: {score:?}"
        );
    }
}

/// A level card whose uvs run past 0..1.
fn card((wrap, alpha, factor, corner_alpha): (Wrap, AlphaMode, f32, f32)) -> Mesh {
    let base_color_texture = Some(Texture { image: 0, wrap: [wrap; 2] });
    let material = Material {
        base_color: [1.0, 1.0, 1.0, factor],
        base_color_texture,
        alpha,
        ..Material::default()
    };
    let mut card = Shapes::new(material).sheet([-4.0, -4.0], [0.0, 0.0], 2.0).finish();
    card.uvs.iter_mut().for_each(|uv| *uv = uv.map(|along| 2.6 * along - 0.9));
    card.colors[0][3] = corner_alpha;
    card
}

#[test]
fn cutouts_cast_what_their_alpha_leaves() {
    let cases = [
        (Wrap::Repeat, AlphaMode::Mask(0.5), 1.0, 1.0),
        (Wrap::Mirror, AlphaMode::Mask(0.3), 0.5, 1.0),
        (Wrap::Clamp, AlphaMode::Blend, 1.0, 0.0),
    ];
    let opaque = card((Wrap::Repeat, AlphaMode::Opaque, 0.5, 0.0));
    let mut cards = Rig::new([ground(40.0), opaque].into_iter().chain(cases.map(card)))
        .seen([0.0, 1.9, 5.0], DVec3::ZERO)
        .sun(Sun::at_degrees(40.0, -130.0));
    let texel = |x: u32, y: u32| Rgba([255, 255, 255, if x > 2 && y < 5 { 0 } else { 255 }]);
    cards.scene.images = vec![RgbaImage::from_fn(7, 8, texel)];
    let mut renderer = cards.renderer();
    let solid = cards.showing(1).fresh_with(&mut renderer);
    for (mesh, case) in (2..).zip(cases) {
        let rig = cards.showing(mesh);
        let visibility = rig.fresh_with(&mut renderer);
        rig.assert_matches(&visibility, case);
        assert!(mean_difference(&visibility, &solid) > 0.01, "{case:?}: nothing was cut");
    }
}

#[test]
fn each_sun_has_its_own_shadows() {
    let mut rig = Rig::the_box();
    let suns = [(45.0, -120.0), (30.0, 100.0), (70.0, 10.0), (20.0, 170.0)]
        .map(|(up, round)| Sun::at_degrees(up, round));
    rig.shot.suns = suns.into();
    let mut renderer = rig.renderer();
    renderer.visibility(&rig.shot).unwrap();
    for (index, sun) in suns.into_iter().enumerate() {
        let behind = DVec3::Y * 0.5
            - sun.towards * 0.5 / sun.towards.y
            - sun.towards.with_y(0.0).normalize() * 0.5;
        let local = [behind, -behind * 2.0].map(|at| (at - rig.shot.camera.eye).as_vec3());
        let probed =
            crate::host::probe(&renderer.shadows, renderer.view, index as u32, &local, Vec3::Y);
        assert_eq!(probed, [0.0, 1.0], "sun {index}");
    }
}
