//! Any placement of any mesh casts as its triangles would.

use glam::{DMat4, DVec3, Vec3};
use image::{Rgba, RgbaImage};
use sciara_scene::{AlphaMode, Instance, Material, Mesh, Scene, Shapes, Sun, Texture, Wrap};

use crate::rig::*;

#[test]
fn mirrored_and_sheared_instances_equal_baked_geometry_on_their_first_frame() {
    let wedge = Shapes::default().prism(&[[0.1, 0.1], [0.6, 0.1], [0.1, 0.9]], -0.4, 0.3).finish();
    let parent = moved(0.0, 1.5, 0.0) * DMat4::from_rotation_y(0.7) * DMat4::from_rotation_z(0.3);
    for scale in [[-1.0, 1.0, 1.0], [-1.0, -1.0, 1.0], [10.0, 0.1, 1.0]] {
        let transform = parent * DMat4::from_scale(scale.into()) * DMat4::from_rotation_x(0.4);
        let mut rig = Rig::new([ground(40.0), wedge.clone()]);
        rig.shot.instances.pop();
        let mut renderer = rig.renderer();
        renderer.visibility(&rig.shot).unwrap();
        rig.shot.instances.push(Instance { mesh: 1, world_from_mesh: transform });
        let instanced = renderer.visibility(&rig.shot).unwrap();

        let bake =
            |&at: &[f32; 3]| transform.transform_point3(Vec3::from(at).as_dvec3()).as_vec3().into();
        let positions = wedge.positions.iter().map(bake).collect();
        let baked =
            Rig::new([ground(40.0), Mesh { positions, normals: Vec::new(), ..wedge.clone() }]);
        assert_same(&instanced, &baked.fresh(), scale);
        rig.assert_matches(&instanced, scale);
    }
}

#[test]
fn a_tower_far_behind_the_camera_casts_whichever_way_it_turns() {
    let rig = Rig::new([ground(2000.0), block([-3.0, 0.0, 297.0], [3.0, 100.0, 303.0])])
        .sun(Sun::at_degrees(10.0, 0.0));
    let mut renderer = rig.renderer();
    for turn in 0..8 {
        let (x, z) = (f64::from(turn) * 45.0).to_radians().sin_cos();
        let rig = rig.clone().seen([0.0, 4.0, 0.0], [5.0 * x, 0.0, -5.0 * z]);
        let score = rig.truth().score(&renderer.visibility(&rig.shot).unwrap());
        assert!(
            score.in_shadow > 0.05 && score.error() < score.in_shadow / 10.0,
            "turn {turn}: {score:?}"
        );
    }
}

/// A level card over a ground, with a hole in its texture and uvs that run past 0..1.
fn card(wrap: Wrap, alpha: AlphaMode, factor: f32, corner_alpha: f32) -> Rig {
    let texel = |x: u32, y: u32| Rgba([255, 255, 255, if x > 2 && y < 5 { 0 } else { 255 }]);
    let mut scene = Scene { images: vec![RgbaImage::from_fn(7, 8, texel)], ..Scene::default() };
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
    scene.add(ground(40.0), DMat4::IDENTITY);
    scene.add(card, DMat4::IDENTITY);
    Rig::of(scene).seen([0.0, 1.9, 5.0], DVec3::ZERO).sun(Sun::at_degrees(40.0, -130.0))
}

#[test]
fn cutouts_cast_what_their_alpha_leaves() {
    for case @ (wrap, alpha, factor, corner_alpha) in [
        (Wrap::Repeat, AlphaMode::Mask(0.5), 1.0, 1.0),
        (Wrap::Mirror, AlphaMode::Mask(0.3), 0.5, 1.0),
        (Wrap::Clamp, AlphaMode::Blend, 1.0, 0.0),
    ] {
        let rig = card(wrap, alpha, factor, corner_alpha);
        let visibility = rig.fresh();
        rig.assert_matches(&visibility, case);
        let solid = card(wrap, AlphaMode::Opaque, factor, corner_alpha).fresh();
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
