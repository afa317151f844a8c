//! A pergola under a turning sun. Space switches between Sciara's shadows and Bevy's, and L lights a lamp.
//!
//!     cargo run --release --example switch

use bevy::prelude::*;
use bevy::render::view::Tonemapping;
use bevy_sciara::{SciaraPlugin, SciaraSettings};

fn main() -> AppExit {
    let settings = SciaraSettings { expects_lamps: true, ..default() };
    App::new()
        .add_plugins((DefaultPlugins, SciaraPlugin { settings }))
        .add_systems(Startup, (set_up, build))
        .add_systems(Update, (switch, turn_sun))
        .run()
}

fn switch(
    keys: Res<ButtonInput<KeyCode>>,
    mut settings: ResMut<SciaraSettings>,
    mut lamp: Single<&mut Visibility, With<PointLight>>,
    mut window: Single<&mut Window>,
) {
    if keys.just_pressed(KeyCode::Space) {
        settings.enabled = !settings.enabled;
    }
    if keys.just_pressed(KeyCode::KeyL) {
        lamp.toggle_visible_hidden();
    }
    if settings.is_changed() {
        let whose = if settings.enabled { "Sciara's" } else { "Bevy's" };
        window.title = format!("{whose} shadows. Space switches, and L lights a lamp");
    }
}

fn turn_sun(mut sun: Single<&mut Transform, With<DirectionalLight>>, time: Res<Time>) {
    sun.rotate_y(0.02 * time.delta_secs());
}

fn set_up(mut commands: Commands) {
    let eye = Transform::from_xyz(5.0, 2.2, 7.0).looking_at(Vec3::new(0.0, 0.8, 0.0), Vec3::Y);
    commands.spawn((Camera3d::default(), Tonemapping::AcesFitted, eye));
    let sun = DirectionalLight { shadow_maps_enabled: true, illuminance: 4000.0, ..default() };
    commands.spawn((sun, Transform::default().looking_to(Vec3::new(1.0, -0.8, 0.2), Vec3::Y)));
    let color = Color::srgb(1.0, 0.6, 0.3);
    let lamp = PointLight { shadow_maps_enabled: true, radius: 0.1, color, ..default() };
    commands.spawn((lamp, Transform::from_xyz(0.0, 2.0, 0.0), Visibility::Hidden));
}

fn build(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let stone = MeshMaterial3d(materials.add(Color::srgb(0.8, 0.76, 0.7)));
    commands.spawn((Mesh3d(meshes.add(Plane3d::default().mesh().size(60.0, 60.0))), stone.clone()));
    let mut place = |mesh: &Handle<Mesh>, [x, y, z]: [f32; 3]| {
        commands.spawn((Mesh3d(mesh.clone()), stone.clone(), Transform::from_xyz(x, y, z)));
    };
    let (post, slat) =
        (meshes.add(Cylinder::new(0.09, 3.0)), meshes.add(Cuboid::new(4.6, 0.12, 0.04)));
    let (rail, ball) = (meshes.add(Cylinder::new(0.008, 1.0)), meshes.add(Sphere::new(0.5)));
    for step in -60..=16 {
        let z = 0.25 * step as f32;
        place(&slat, [0.0, 3.0, z]);
        place(&rail, [-2.0, 0.5, z]);
        if step % 8 == 0 {
            place(&post, [-2.0, 1.5, z]);
            place(&post, [2.0, 1.5, z]);
        }
    }
    place(&ball, [2.6, 0.5, 2.9]);
    place(&ball, [-0.4, 0.5, 1.5]);
}
