//! Each kind of light, on surfaces and in fog.

use bevy::camera::visibility::RenderLayers;
use bevy::light::{FogVolume, SunDisk, VolumetricFog, VolumetricLight};
use bevy::prelude::*;

use crate::stage::{Stage, matte};

fn point() -> (PointLight, Transform) {
    let light = PointLight { shadow_maps_enabled: true, intensity: 4e6, ..default() };
    (light, Transform::from_xyz(0.0, 4.0, 0.0))
}

fn spot() -> (SpotLight, Transform) {
    let light = SpotLight {
        shadow_maps_enabled: true,
        intensity: 4e6,
        inner_angle: 0.8,
        outer_angle: 0.85,
        ..default()
    };
    (light, point().1.looking_to(Vec3::NEG_Y, Vec3::Z))
}

#[test]
fn every_kind_of_light_casts_as_it_is_set() {
    let mut stage = Stage::new();
    let slab = stage.spawn_slab(1.0);
    let sun = stage.spawn_sun();
    stage.settle();
    let xs = [-2.0, 0.7, 2.3];
    assert_eq!(stage.shadows(xs), ".#.");
    stage.entity(sun).insert(Transform::default().looking_to(Vec3::new(0.65, -1.0, 0.0), Vec3::Z));
    stage.settle();
    assert_eq!(stage.shadows(xs), "..#");

    // A sun 20° wide lights the middle of a shadow's edge by half, and a little of what is inside that.
    stage.entity(sun).insert(Transform::default().looking_to(Vec3::NEG_Y, Vec3::Z));
    for (degrees, inside) in [(0f32, 0.0..0.01), (20.0, 0.08..0.35)] {
        stage.entity(sun).insert(SunDisk { angular_size: degrees.to_radians(), intensity: 1.0 });
        let picture = stage.settle();
        let [lit, dim] = [-2.0, 0.68].map(|x| stage.light_at(&picture, stage.camera, x * Vec3::X));
        assert!(inside.contains(&(dim / lit)), "{dim} of {lit} under {degrees}°");
    }
    stage.entity(sun).despawn();

    let bulb = stage.spawn(point());
    stage.settle();
    assert_eq!(stage.shadows(xs), "..#");
    stage.entity(bulb).insert(Transform::from_xyz(4.0, 4.0, 0.0));
    assert_eq!(stage.shadows(xs), "#..");
    stage.entity(bulb).get_mut::<PointLight>().unwrap().shadow_maps_enabled = false;
    assert_eq!(stage.shadows(xs), "...");
    stage.entity(bulb).despawn();

    // Bevy orders lights that cast nothing before spots, so this one changes the spot's number there.
    stage.spawn((PointLight { intensity: 1.0, ..default() }, point().1.with_scale(Vec3::ZERO)));
    let torch = stage.spawn(spot());
    assert_eq!(stage.shadows(xs), "..#");
    stage.entity(torch).insert(RenderLayers::from_layers(&[0, 5]));
    stage.entity(slab).insert(RenderLayers::layer(4));
    assert_eq!(stage.shadows(xs), "...");
    stage.entity(slab).insert(RenderLayers::layer(5));
    assert_eq!(stage.shadows(xs), "..#", "a caster that only the light's layers hold");

    let glass = stage.world().add_asset(StandardMaterial { cull_mode: None, ..matte() });
    for (radius, expected) in [(0.05, "..#"), (0.3, "###")] {
        let globe = stage.spawn_over(0.0, Sphere::new(radius));
        stage.entity(globe).insert((point().1, MeshMaterial3d::<StandardMaterial>(glass.clone())));
        assert_eq!(stage.shadows(xs), expected, "inside a bulb of radius {radius}");
    }
    stage.assert_is_all_ours();
}

#[test]
fn fog_has_the_shafts_that_bevys_maps_give_it() {
    let mut stage = Stage::new();
    let roof = stage.spawn_over(-2.0, Cuboid::new(4.0, 0.1, 6.0));
    stage.entity(roof).insert(Transform::from_xyz(-2.0, 3.5, 0.0));
    stage.entity(stage.ground).despawn();
    stage.world().insert_resource(ClearColor(Color::BLACK));
    let fog = VolumetricFog { ambient_intensity: 0.0, step_count: 24, ..default() };
    stage.entity(stage.camera).insert(fog);
    stage.spawn((FogVolume::default(), Transform::from_scale(Vec3::splat(6.0))));
    let sun = stage.spawn_sun();
    for light in [sun, stage.spawn(point()), stage.spawn(spot())] {
        stage.entity(light).insert((VolumetricLight, Visibility::Hidden));
    }
    let mut lights = stage.world().query_filtered::<Entity, With<VolumetricLight>>();
    for light in Vec::from_iter(lights.iter(stage.world())) {
        stage.entity(light).insert(Visibility::Inherited);
        stage.settings().enabled = false;
        let bevys = stage.settle();
        stage.settings().enabled = true;
        let ours = stage.settle();
        stage.assert_is_all_ours();
        stage.entity(roof).insert(Visibility::Hidden);
        let unshadowed = stage.frame();
        let [apart, shadow] = [&ours, &unshadowed].map(|other| bevys.difference(other));
        assert!(
            shadow > 0.2 && apart < 0.1 * shadow,
            "{apart} from Bevy's, whose shadow is {shadow}"
        );
        stage.entity(roof).insert(Visibility::Inherited);
        stage.entity(light).despawn();
    }
}
