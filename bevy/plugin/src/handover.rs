//! Stops Bevy's own shadow work, but for what is left to it.
//!
//! An app's lights are never changed: only their copies in the render world are. Bevy draws maps for
//! a light of ours only while some caster is left to it, and then draws only those.

use bevy::camera::visibility::{CascadesVisibleEntities, CubemapVisibleEntities, VisibleMeshEntities};
use bevy::light::{NotShadowCaster, SimulationLightSystems};
use bevy::pbr::{ExtractedDirectionalLight, ExtractedPointLight, RenderMaterialInstances};
use bevy::prelude::*;
use bevy::render::sync_world::MainEntity;
use bevy::render::view::{RenderExtractedShadowMapVisibleEntities, RenderShadowMapVisibleEntities};
use bevy::render::{Extract, Render, RenderApp, RenderSystems};

use crate::mirror::{Mirror, is_active};
use crate::status::Reason;
use crate::{PlainCaster, SciaraSettings, SciaraStatus};

/// Whether Bevy finds the casters of each light in this frame.
#[derive(Resource, Clone, Default, PartialEq)]
struct BevyCulls(bool);

/// How many casters and lights Bevy draws in this frame.
#[derive(Resource, Default)]
pub struct LeftToBevy(pub usize);

pub fn add(app: &mut App) {
    let culling = SimulationLightSystems::CheckLightVisibility;
    let forget = forget_casters.run_if(resource_changed::<BevyCulls>);
    app.init_resource::<BevyCulls>()
        .configure_sets(PostUpdate, culling.clone().run_if(resource_equals(BevyCulls(true))))
        .add_systems(PostUpdate, (decide, forget).chain().before(culling));

    let systems = (hand_over.run_if(is_active), report)
        .chain()
        .after(RenderSystems::ExtractCommands)
        .before(RenderSystems::PrepareAssets)
        .before(RenderSystems::PrepareMeshes);
    app.sub_app_mut(RenderApp)
        .init_resource::<BevyCulls>()
        .init_resource::<LeftToBevy>()
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, systems);
}

fn decide(
    mut culls: ResMut<BevyCulls>,
    settings: Res<SciaraSettings>,
    status: Res<SciaraStatus>,
    // The render world would tell of these a frame late.
    newcomers: Query<
        (),
        (
            Added<Mesh3d>,
            Without<MeshMaterial3d<StandardMaterial>>,
            Without<PlainCaster>,
            Without<NotShadowCaster>,
        ),
    >,
) {
    let is_needed = status.shared().needs_bevy || !newcomers.is_empty();
    culls.set_if_neq(BevyCulls(is_needed || !settings.enabled || status.is_stopped()));
}

/// Or Bevy would go on extracting its last lists.
fn forget_casters(
    mut suns: Query<&mut CascadesVisibleEntities>,
    mut points: Query<&mut CubemapVisibleEntities>,
    mut spots: Query<&mut VisibleMeshEntities>,
) {
    suns.iter_mut().for_each(|mut it| *it = default());
    points.iter_mut().for_each(|mut it| *it = default());
    spots.iter_mut().for_each(|mut it| *it = default());
}

fn extract(mut culls: ResMut<BevyCulls>, main: Extract<Res<BevyCulls>>) {
    culls.clone_from(&main);
}

type Kinds = AnyOf<(&'static mut ExtractedDirectionalLight, &'static mut ExtractedPointLight)>;

/// Whenever Bevy culls for a light it extracts it afresh, which undoes all this.
fn hand_over(
    mut commands: Commands,
    mut lights: Query<(Kinds, Option<&mut RenderExtractedShadowMapVisibleEntities>)>,
    mut left: ResMut<LeftToBevy>,
    (mirror, culls, status): (Res<Mirror>, Res<BevyCulls>, Res<SciaraStatus>),
    materials: Res<RenderMaterialInstances>,
) {
    // An entity with no material at all is not drawn.
    let is_drawn = |&(&entity, _): &(&Entity, &Reason)| {
        materials.instances.contains_key(&MainEntity::from(entity))
    };
    let casters = mirror.casters.left.iter().filter(is_drawn);
    let casters = casters.map(|(it, reason)| status.leave(format_args!("the caster {it}"), reason)).count();
    left.0 = casters + mirror.lights.left;

    for (&entity, id) in &mirror.lights.ours {
        let Ok(((mut sun, lamp), lists)) = lights.get_mut(entity) else { continue };
        if let Some(sun) = &mut sun {
            sun.soft_shadow_size = Some(mark_of(*id));
        }
        if casters > 0 && culls.0 {
            let views = lists.into_iter().flat_map(|lists| lists.into_inner().subviews.values_mut());
            for list in views.flat_map(|view| view.classes.values_mut()) {
                list.entities.retain(|(_, caster)| mirror.casters.left.contains_key(&caster.id()));
            }
            continue;
        }
        // A sun keeps its flag, with no cascades. A lamp gets its own back from `carrier.wgsl`.
        sun.into_iter().for_each(|mut sun| sun.cascade_shadow_config.bounds.clear());
        lamp.into_iter().for_each(|mut lamp| lamp.shadow_maps_enabled = false);
        if lists.is_some() {
            commands
                .entity(entity)
                .remove::<(RenderExtractedShadowMapVisibleEntities, RenderShadowMapVisibleEntities)>();
        }
    }
}

/// What `lookup.wesl` finds in a light's `soft_shadow_size`. Bevy ignores one that is negative.
pub fn mark_of(light: sciara::LightId) -> f32 {
    -1.0 - light.index() as f32
}

fn report(mirror: Option<Res<Mirror>>, left: Res<LeftToBevy>, status: Res<SciaraStatus>) {
    let is_drawing = mirror.is_some_and(|mirror| mirror.is_active) && !status.is_stopped();
    let mut shared = status.shared();
    (shared.is_drawing, shared.needs_bevy) = (is_drawing, is_drawing && left.0 > 0);
}
