//! The ways in which Bevy draws a receiver.

use bevy::camera::{ScalingMode, Viewport};
use bevy::core_pipeline::prepass::{DeferredPrepass, DepthPrepass};
use bevy::light::NotShadowCaster;
use bevy::material::OpaqueRendererMethod;
use bevy::prelude::*;

use crate::stage::{SIZE, Stage, matte};

const XS: [f32; 2] = [-2.0, 2.0];

fn with_a_slab() -> Stage {
    let mut stage = Stage::new();
    stage.spawn_sun();
    stage.spawn_slab(2.0);
    stage
}

#[test]
fn a_ball_has_no_acne_and_a_shadow_with_msaa_without_it_and_with_no_prepass() {
    let mut stage = with_a_slab();
    let ball = stage.spawn_over(0.0, Sphere::new(1.0).mesh().uv(12, 8));
    stage.entity(ball).insert(Transform::from_xyz(-1.0, 1.0, 3.0));
    // From the cap to near the terminator, on the side that the camera sees.
    let on_ball = (0..=7).map(|step| Vec2::from_angle(0.17 * step as f32));
    let on_ball = Vec::from_iter(on_ball.map(|it| Vec3::new(-1.0, 1.0 + it.x, 3.0 + it.y)));
    for (msaa, has_prepass) in [(Msaa::Off, true), (Msaa::Sample4, true), (Msaa::Sample4, false)] {
        stage.settings().adds_depth_prepass = has_prepass;
        stage.entity(stage.camera).insert(msaa).remove::<DepthPrepass>();
        let picture = stage.settle();
        assert_eq!(stage.entity(stage.camera).contains::<DepthPrepass>(), has_prepass);
        assert_eq!(stage.shadows(XS), ".#");
        stage.entity(ball).insert(NotShadowCaster);
        let bare = stage.frame();
        stage.entity(ball).remove::<NotShadowCaster>();
        for &point in &on_ball[1..] {
            let [lit, full] = [&picture, &bare].map(|it| stage.light_at(it, stage.camera, point));
            assert!(lit > 0.97 * full, "{lit} of {full} at {point}, with {msaa:?}");
        }
    }
    stage.assert_is_all_ours();
}

#[test]
fn deferred_and_blended_surfaces_receive() {
    let mut stage = with_a_slab();
    let deferred =
        StandardMaterial { opaque_render_method: OpaqueRendererMethod::Deferred, ..matte() };
    let deferred = MeshMaterial3d::<StandardMaterial>(stage.world().add_asset(deferred));
    stage.entity(stage.ground).insert(deferred);
    stage.entity(stage.camera).insert((DepthPrepass, DeferredPrepass));
    stage.settle();
    assert_eq!(stage.shadows(XS), ".#");

    // It floats over the ground, so the depth buffer says nothing of it.
    let blended = StandardMaterial { alpha_mode: AlphaMode::Blend, ..matte() };
    let blended = MeshMaterial3d::<StandardMaterial>(stage.world().add_asset(blended));
    let pane = stage.spawn_over(0.0, Plane3d::default().mesh().size(8.0, 2.0));
    stage.entity(pane).insert((blended, Transform::from_xyz(0.0, 1.0, 0.0)));
    let picture = stage.settle();
    let on_pane = XS.map(|x| stage.shade_at(&picture, stage.camera, Vec3::new(x, 1.0, 0.0)));
    assert_eq!(on_pane, ['.', '#']);

    // Through the pane, beside a tile that is flush with it, is ground that the tile shades.
    let tile = stage.spawn_over(0.0, Plane3d::default().mesh().size(3.0, 0.7));
    let pose = Transform::from_xyz(-2.0, 0.9999, -0.5).with_rotation(Quat::from_rotation_y(0.1));
    stage.entity(tile).insert(pose);
    let sun = stage
        .world()
        .query_filtered::<Entity, With<DirectionalLight>>()
        .single(stage.world())
        .unwrap();
    stage.entity(sun).insert(Transform::default().looking_to(Vec3::new(0.0, -1.0, -1.5), Vec3::Y));
    let picture = stage.settle();
    for [x, z] in (0..1600).map(|at| [at % 40, at / 40].map(|step| step as f32 / 40.0)) {
        let point = Vec3::new(-3.0 + 2.0 * x, 1.0, -0.5 + z);
        assert_eq!(stage.shade_at(&picture, stage.camera, point), '.', "{point}");
    }
    stage.assert_is_all_ours();
}

#[test]
fn the_camera_of_a_reflection_in_water_has_shadows() {
    let mut stage = Stage::new();
    let sun = stage.spawn_sun();
    stage.entity(sun).insert(Transform::default().looking_to(Vec3::new(0.0, -0.4, -1.0), Vec3::Y));
    stage.spawn_over(2.0, Cuboid::default());
    let wall = stage.spawn_over(0.0, Cuboid::new(12.0, 8.0, 0.1));
    stage.entity(wall).insert(Transform::from_xyz(0.0, 2.0, -3.0));
    // It is under the plane y = 0, which is its near one, and the middle of its view never meets that.
    let pose = Transform::from_xyz(0.0, -1.0, 9.0).looking_at(Vec3::new(0.0, -1.5, 0.0), Vec3::Y);
    let near_clip_plane = (pose.rotation.inverse() * Vec3::Y).extend(-1.0);
    let lens = Projection::from(PerspectiveProjection { near_clip_plane, ..default() });
    stage.entity(stage.camera).insert((pose, lens));
    let picture = stage.settle();
    let on_wall = XS.map(|x| stage.shade_at(&picture, stage.camera, Vec3::new(x, 0.8, -2.95)));
    assert_eq!(on_wall, ['.', '#']);
    stage.assert_is_all_ours();
}

#[test]
fn each_camera_has_its_own_shadows() {
    let mut stage = with_a_slab();
    let cameras = [stage.camera, stage.spawn_camera(Vec3::new(0.0, 9.0, -9.0))];
    let scaling_mode = ScalingMode::FixedHorizontal { viewport_width: 8.0 };
    let flat = OrthographicProjection { scaling_mode, ..OrthographicProjection::default_3d() };
    stage.entity(cameras[1]).insert(Projection::from(flat));
    for (order, camera) in (0..).zip(cameras) {
        let physical_size = SIZE / UVec2::new(2, 1);
        let physical_position = UVec2::new(order * physical_size.x, 0);
        let viewport = Some(Viewport { physical_position, physical_size, ..default() });
        let clear_color = if order == 0 { default() } else { ClearColorConfig::None };
        stage.entity(camera).insert(Camera {
            order: order as isize,
            viewport,
            clear_color,
            ..default()
        });
    }
    let shadows = |stage: &mut Stage, camera| {
        let picture = stage.frame();
        XS.map(|x| stage.shade_at(&picture, camera, x * Vec3::X))
    };
    stage.settle();
    assert_eq!(cameras.map(|camera| shadows(&mut stage, camera)), [['.', '#']; 2]);

    stage.entity(cameras[1]).get_mut::<Camera>().unwrap().is_active = false;
    stage.spawn_slab(-2.0);
    assert_eq!(shadows(&mut stage, cameras[0]), ['#', '#']);
    stage.entity(cameras[1]).get_mut::<Camera>().unwrap().is_active = true;
    stage.settle();
    assert_eq!(shadows(&mut stage, cameras[1]), ['#', '#']);
    stage.assert_is_all_ours();

    stage.entity(cameras[1]).get_mut::<Transform>().unwrap().translation.x = f32::NAN;
    assert_eq!(shadows(&mut stage, cameras[0]), ['#', '#']);
    stage.entity(cameras[1]).get_mut::<Transform>().unwrap().translation.x = 0.0;
    assert_eq!(shadows(&mut stage, cameras[1]), ['#', '#']);
    assert!(matches!(&stage.status().notices()[..], [only] if only.contains("world_from_view")));
}
