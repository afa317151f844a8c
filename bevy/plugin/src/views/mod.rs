//! Renders the shadows of each 3D camera, between its prepass and its lighting.

mod carrier;

use bevy::camera::MainPassResolutionOverride;
use bevy::core_pipeline::prepass::ViewPrepassTextures;
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::query::QueryData;
use bevy::pbr::{
    ExtractedPointLight, GlobalClusterableObjectMeta, ViewClusterBindings,
    prepare_mesh_view_bind_groups,
};
use bevy::prelude::*;
use bevy::render::camera::{SortedCameras, TemporalJitter};
use bevy::render::renderer::{CurrentView, RenderContext, RenderDevice, RenderQueue};
use bevy::render::view::ExtractedView;
use bevy::render::{Render, RenderApp, RenderSystems};
use carrier::{Carrier, Mark};
pub use carrier::{HAS_NO_MAP, MOST_CLUSTERS};
use sciara::{DepthOrder, ViewId};

use crate::SciaraStatus;
use crate::diagnostics::Figures;
use crate::gpu::Kernel;
use crate::handover::LeftToBevy;
use crate::replica::{Replica, columns, is_active};
use crate::status::or_fail;

/// Sciara's passes in Bevy's `Core3d` schedule.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SciaraPass;

#[derive(Resource, Default)]
struct Views {
    by_camera: EntityHashMap<View>,
    carry: Option<Kernel>,
}

struct View {
    id: ViewId,
    carrier: Carrier,
    /// This frame's, until its turn comes.
    commands: Option<wgpu::CommandBuffer>,
}

pub fn add(app: &mut App) {
    let draw = (record.pipe(or_fail), bind.run_if(is_active)).chain().run_if(is_active);
    let prepare = (forget, draw, report)
        .chain()
        .run_if(resource_exists::<Replica>)
        .after(RenderSystems::PrepareBindGroups)
        .before(RenderSystems::Render);
    let pass = SciaraPass.after(Core3dSystems::Prepass).before(Core3dSystems::MainPass);
    app.sub_app_mut(RenderApp)
        .init_resource::<Views>()
        .add_systems(Render, prepare)
        .configure_sets(Core3d, pass)
        .add_systems(Core3d, run.in_set(SciaraPass).run_if(is_active));
}

#[derive(QueryData)]
struct CameraParts {
    view: &'static ExtractedView,
    clusters: &'static ViewClusterBindings,
    prepass: Option<&'static ViewPrepassTextures>,
    jitter: Option<&'static TemporalJitter>,
    resolution: Option<&'static MainPassResolutionOverride>,
}

impl CameraPartsItem<'_, '_> {
    fn camera(&self) -> sciara::Camera {
        let ExtractedView { viewport, mut clip_from_view, ref world_from_view, .. } = *self.view;
        let size = self.resolution.map_or(viewport.zw(), |size| size.0);
        if let Some(jitter) = self.jitter {
            jitter.jitter_projection(&mut clip_from_view, size.as_vec2());
        }
        let (pose, projection) = (columns(world_from_view), clip_from_view.to_cols_array_2d());
        let mut camera = sciara::Camera::new(pose, projection, DepthOrder::Reversed, size.into());
        camera.corner = viewport.xy().into();
        camera
    }
}

/// Views last no longer than the library that they are of.
fn forget(mut views: ResMut<Views>, replica: Res<Replica>) {
    if replica.is_new || !replica.is_active {
        *views = default();
    }
}

/// It records ahead of the camera's turn, since the bind group must know how large the shadows are.
fn record(
    (mut replica, mut views, status): (ResMut<Replica>, ResMut<Views>, Res<SciaraStatus>),
    (order, cameras): (Res<SortedCameras>, Query<CameraParts, With<Camera3d>>),
    (lights, lamps): (Res<GlobalClusterableObjectMeta>, Query<&ExtractedPointLight>),
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
) -> Result<(), sciara::Error> {
    let Replica { shadows, poses, lights: own, drops_caches, .. } = &mut *replica;
    let Views { by_camera, carry } = &mut *views;
    let cameras = order.0.iter().filter_map(|it| Some((it.entity, cameras.get(it.entity).ok()?)));
    let cameras = Vec::from_iter(cameras.filter(|_| !own.ours.is_empty()));
    for (_, view) in by_camera.extract_if(|known, _| cameras.iter().all(|(it, _)| it != known)) {
        shadows.remove_view(view.id)?;
    }
    let marks = Vec::from_iter(own.ours.iter().filter_map(|(entity, &id)| {
        Some(Mark::new(*lights.entity_to_index.get(entity)?, lamps.get(*entity).ok()?, id))
    }));

    for (entity, parts) in cameras {
        let new = || View { id: shadows.add_view(), carrier: Carrier::new(), commands: None };
        let View { id, carrier, commands } = by_camera.entry(entity).or_insert_with(new);
        let label = Some("sciara");
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label });
        if *drops_caches {
            shadows.drop_cache(*id)?;
        }
        poses.record(&mut encoder);
        let depth = parts.prepass.and_then(ViewPrepassTextures::depth_only_view);
        let depth = depth.map(|depth| &**depth);
        if let Err(error) = shadows.render(&queue, &mut encoder, *id, &parts.camera(), depth) {
            // Bevy can draw nothing through such a camera either, so the rest keep their shadows.
            let sciara::Error::Invalid { .. } = error else { return Err(error) };
            status.skip_camera(parts.view.retained_view_entity.main_entity.id(), error);
            shadows.remove_view(*id)?;
            by_camera.remove(&entity);
            continue;
        }
        let buffer = carrier.fit((&device, &queue), parts.clusters, shadows.packed_bytes(*id)?)?;
        shadows.pack(&queue, &mut encoder, *id, &buffer, carrier::OFFSET)?;
        let kernel = carry.get_or_insert_with(|| carrier::kernel(&device));
        carrier.record((&device, &mut encoder, kernel), parts.clusters, (&lights, &marks));
        *commands = Some(encoder.finish());
    }
    Ok(())
}

/// Has Bevy make its views' bind groups again, with the carriers in place. Nothing else may see them.
fn bind(world: &mut World) -> Result {
    let swap = |world: &mut World| {
        world.resource_scope(|world, mut views: Mut<Views>| {
            for (&camera, view) in &mut views.by_camera {
                if let Some(mut clusters) = world.get_mut::<ViewClusterBindings>(camera) {
                    std::mem::swap(&mut *clusters, &mut view.carrier.0);
                }
            }
        });
    };
    swap(world);
    let bound = world.run_system_cached(prepare_mesh_view_bind_groups);
    swap(world);
    Ok(bound?)
}

fn run(mut views: ResMut<Views>, camera: Res<CurrentView>, mut context: RenderContext) {
    let view = views.by_camera.get_mut(&camera.0);
    if let Some(commands) = view.and_then(|view| view.commands.take()) {
        context.add_command_buffer(commands);
    }
}

fn report(
    replica: Res<Replica>,
    views: Res<Views>,
    left: Res<LeftToBevy>,
    status: Res<SciaraStatus>,
) {
    let (shadows, views) = (&replica.shadows, views.by_camera.values());
    status.shared().figures = Some(Figures {
        stats: views.clone().filter_map(|view| shadows.stats(view.id).ok()?).collect(),
        shadow_bytes: shadows.shadow_bytes() + views.map(|view| view.carrier.bytes()).sum::<u64>(),
        geometry_bytes: shadows.geometry_bytes(),
        left_to_bevy: left.total(),
    });
}
