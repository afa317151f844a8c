//! What is left to Bevy still has a shadow, and is told of once.

use bevy::diagnostic::DiagnosticsStore;
use bevy::pbr::{ExtendedMaterial, MaterialExtension};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy_sciara::{PlainCaster, SciaraDiagnostics};

use crate::stage::{Stage, matte};

#[derive(Asset, AsBindGroup, Clone, Reflect)]
struct Unknown {}

impl MaterialExtension for Unknown {}

type Custom = ExtendedMaterial<StandardMaterial, Unknown>;

fn diagnostic(stage: &mut Stage, path: bevy::diagnostic::DiagnosticPath) -> f64 {
    stage.world().resource::<DiagnosticsStore>().get(&path).unwrap().value().unwrap()
}

fn assert_last_notice(stage: &Stage, count: usize, words: &str) {
    let notices = stage.status().notices();
    assert!(notices.len() == count && notices[count - 1].contains(words), "{notices:#?}");
}

#[test]
fn what_sciara_cannot_draw_is_left_to_bevy() {
    let add_material = |app: &mut App| _ = app.add_plugins(MaterialPlugin::<Custom>::default());
    let mut stage = Stage::with(add_material, default());
    let sun = stage.spawn_sun();
    stage.spawn_slab(-1.0);
    stage.settle();
    stage.assert_is_all_ours();
    assert!(diagnostic(&mut stage, SciaraDiagnostics::SHADOW_MIB) > 1.0);
    assert_eq!(diagnostic(&mut stage, SciaraDiagnostics::TRIANGLES), 0.0, "nothing has moved");

    let custom = MeshMaterial3d::<Custom>(
        stage.world().add_asset(Custom { base: matte(), extension: Unknown {} }),
    );
    let strangers = [1.0, 30.0].map(|x| {
        let slab = stage.spawn_slab(x);
        stage.entity(slab).remove::<MeshMaterial3d<StandardMaterial>>().insert(custom.clone()).id()
    });
    let xs = [-3.5, -1.25, 0.0, 1.25];
    stage.settle();
    assert_eq!(stage.shadows(xs), ".#.#");
    assert_last_notice(&stage, 1, "is not a `StandardMaterial`");
    assert_eq!(
        (stage.bevys_maps(), diagnostic(&mut stage, SciaraDiagnostics::LEFT_TO_BEVY)),
        (4, 2.0)
    );

    stage.entity(sun).insert(Visibility::Hidden);
    let light = PointLight { shadow_maps_enabled: true, intensity: 4e6, ..default() };
    let bulb = stage.spawn((light, Transform::from_xyz(0.0, 6.0, 0.0)));
    stage.settle();
    assert_eq!((stage.shadows(xs).as_str(), stage.bevys_maps()), (".#.#", 6));
    for stranger in strangers {
        stage.entity(stranger).insert(PlainCaster);
    }
    assert_eq!((stage.shadows(xs).as_str(), stage.bevys_maps()), (".#.#", 0));
    stage.entity(strangers[0]).remove::<PlainCaster>();
    stage.settle();
    assert_eq!((stage.shadows(xs).as_str(), stage.bevys_maps()), (".#.#", 6));
    stage.entity(strangers[0]).despawn();
    stage.entity(bulb).despawn();

    // Were any of them to cast no shadow, it would light the ground under the slab.
    for _ in 0..5 {
        stage.spawn_sun();
    }
    stage.settle();
    assert_eq!((stage.shadows(xs).as_str(), stage.bevys_maps()), (".#..", 4));
    assert_last_notice(&stage, 2, "suns: 5 exceeds the limit of 4");
}

#[test]
fn bevy_has_the_shadows_while_the_plugin_is_off_or_wrongly_set() {
    let mut stage = Stage::new();
    stage.settings().enabled = false;
    stage.spawn_sun();
    let slab = stage.spawn_slab(2.0);
    stage.settle();
    for (enabled, x, expected) in [(false, 2.0, ".#"), (true, -2.0, "#."), (false, 2.0, ".#")] {
        stage.settings().enabled = enabled;
        stage.entity(slab).insert(Transform::from_xyz(x, 2.0, 0.0));
        // The first time, it adds a prepass for Bevy to compile.
        if enabled {
            stage.settle();
        }
        assert_eq!(stage.shadows([-2.0, 2.0]), expected);
        assert_eq!((stage.status().is_drawing(), stage.bevys_maps() == 0), (enabled, enabled));
    }

    stage.settings().enabled = true;
    stage.settings().pixels_per_texel = 0.0;
    stage.settle();
    assert_eq!((stage.shadows([-2.0, 2.0]).as_str(), stage.bevys_maps()), (".#", 4));
    assert_last_notice(&stage, 1, "pixels_per_texel is 0");
    stage.settings().pixels_per_texel = 2.0;
    assert_eq!((stage.shadows([-2.0, 2.0]).as_str(), stage.bevys_maps()), (".#", 0));
}

#[test]
fn a_bevy_with_other_shaders_is_an_error_and_keeps_its_own_shadows() {
    fn alter(mut shaders: ResMut<Assets<Shader>>) {
        let is_original =
            |shader: &Shader| shader.source.as_str().contains("view_z: f32,\n    frag_coord_xy");
        let found =
            shaders.iter().find(|(_, it)| it.path.ends_with("/shadows.wesl") && is_original(it));
        if let Some(mut shader) = found.map(|(id, _)| id).and_then(|id| shaders.get_mut(id)) {
            let source = shader.source.as_str().replace("view_z", "depth_z");
            shader.source = bevy::shader::Source::Wesl(source.into());
        }
    }
    let mut stage = Stage::with(|app| _ = app.add_systems(Update, alter), default());
    stage.spawn_sun();
    stage.spawn_slab(2.0);
    stage.settle();
    assert_eq!((stage.shadows([-2.0, 2.0]).as_str(), stage.bevys_maps()), (".#", 4));
    assert_last_notice(&stage, 1, "render/shadows.wesl is not as in Bevy 0.20.1");
    assert!(!stage.status().is_drawing());
}
