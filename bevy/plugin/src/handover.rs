//! Stops Bevy's own shadow work, but for what is left to it.
//!
//! An app's lights are never changed: only their copies in the render world are. Bevy draws maps for
//! a light of ours only while some caster is left to it, and then draws only those.

use bevy::camera::visibility::{
    CascadesVisibleEntities, CubemapVisibleEntities, VisibleMeshEntities,
};
use bevy::light::{NotShadowCaster, SimulationLightSystems};
use bevy::pbr::{ExtractedDirectionalLight, ExtractedPointLight, RenderMaterialInstances};
use bevy::prelude::*;
use bevy::render::sync_world::MainEntity;
use bevy::render::view::{RenderExtractedShadowMapVisibleEntities, RenderShadowMapVisibleEntities};
use bevy::render::{Extract, Render, RenderApp, RenderSystems};

use crate::replica::Replica;
use crate::status::Reason;
use crate::{PlainCaster, SciaraSettings, SciaraStatus};

/// Whether Bevy finds the casters of each light in this frame.
#[derive(Resource, Clone, Default, PartialEq)]
struct BevyCulls(bool);

/// How many casters and lights Bevy draws in this frame.
#[derive(Resource, Default)]
pub struct LeftToBevy {
    casters: usize,
    lights: usize,
}

impl LeftToBevy {
    pub fn total(&self) -> usize {
        self.casters + self.lights
    }
}

pub fn add(app: &mut App) {
    let culling = SimulationLightSystems::CheckLightVisibility;
    let forget = forget_casters.run_if(resource_changed::<BevyCulls>);
    app.init_resource::<BevyCulls>()
        .configure_sets(PostUpdate, culling.clone().run_if(resource_equals(BevyCulls(true))))
        .add_systems(PostUpdate, (decide, forget).chain().before(culling));

    let systems = (take_stock, hand_over)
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

/// Counts what is left to Bevy, and tells of it.
fn take_stock(
    mut left: ResMut<LeftToBevy>,
    replica: Option<Res<Replica>>,
    status: Res<SciaraStatus>,
    materials: Res<RenderMaterialInstances>,
) {
    let replica = replica.filter(|replica| replica.is_active && !status.is_stopped());
    *left = LeftToBevy { casters: 0, lights: replica.as_ref().map_or(0, |it| it.lights.left) };
    let has_meshlets = status.shared().has_meshlets;
    for (&entity, reason) in replica.iter().flat_map(|replica| &replica.casters.left) {
        // An entity with no material at all is not drawn, and nor is one that has yet to get its mesh.
        let has_shape = has_meshlets || !matches!(reason, Reason::NoMesh);
        if has_shape && materials.instances.contains_key(&MainEntity::from(entity)) {
            status.leave(format_args!("the caster {entity}"), reason);
            left.casters += 1;
        }
    }
    let mut shared = status.shared();
    (shared.is_drawing, shared.needs_bevy) = (replica.is_some(), left.total() > 0);
}

type Kinds = AnyOf<(&'static mut ExtractedDirectionalLight, &'static mut ExtractedPointLight)>;

/// Whenever Bevy culls for a light it extracts it afresh, which undoes all this.
fn hand_over(
    mut commands: Commands,
    mut lights: Query<(Entity, Kinds, Option<&mut RenderExtractedShadowMapVisibleEntities>)>,
    replica: Option<Res<Replica>>,
    (left, culls, status): (Res<LeftToBevy>, Res<BevyCulls>, Res<SciaraStatus>),
) {
    let replica = replica.filter(|_| status.is_drawing());
    for (entity, (mut sun, lamp), lists) in &mut lights {
        let ours = replica.as_ref().and_then(|it| Some((it, *it.lights.ours.get(&entity)?)));
        if let Some((sun, (_, id))) = sun.as_mut().zip(ours) {
            sun.soft_shadow_size = Some(mark_of(id));
        }
        // Bevy cannot draw a map in a frame in which it has not culled, whoever has the light.
        if !culls.0 || (ours.is_some() && left.casters == 0) {
            // A sun keeps its flag, with no cascades. A lamp gets its own back from `carrier.wgsl`.
            sun.into_iter().for_each(|mut sun| sun.cascade_shadow_config.bounds.clear());
            lamp.into_iter().for_each(|mut lamp| lamp.shadow_maps_enabled = false);
            if lists.is_some() {
                type Lists =
                    (RenderExtractedShadowMapVisibleEntities, RenderShadowMapVisibleEntities);
                commands.entity(entity).remove::<Lists>();
            }
        } else if let Some((mut lists, (replica, _))) = lists.zip(ours) {
            for list in lists.subviews.values_mut().flat_map(|view| view.classes.values_mut()) {
                list.entities.retain(|(_, caster)| replica.casters.left.contains_key(&caster.id()));
            }
        }
    }
}

/// What `lookup.wesl` finds in a light's `soft_shadow_size`. Bevy ignores one that is negative.
pub fn mark_of(light: sciara::LightId) -> f32 {
    -1.0 - light.index() as f32
}
