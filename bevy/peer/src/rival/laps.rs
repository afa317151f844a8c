//! Timestamps between the parts of Bevy's frame.

use std::time::Instant;

use bevy::core_pipeline::schedule::camera_driver;
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::pbr::{
    EARLY_SHADOW_PASS, LATE_SHADOW_PASS, allocate_uniforms,
    early_prepass_build_indirect_parameters, main_build_indirect_parameters, per_view_shadow_pass,
};
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::renderer::{CurrentView, RenderContext, RenderGraph, RenderGraphSystems};
use bevy_sciara::SciaraPass;
use sciara_render::{Gpu, Stopwatch};

/// The stages that shadows add to, each with its lap. They leave the prepass alone.
/// Each face of a lamp is a view of its own, and they all come before the camera's.
pub const STAGES: [(&str, usize); 6] =
    [("lamps", 0), ("cull", 1), ("draw", 2), ("late", 4), ("plugin", 5), ("lookup", 6)];
pub const PREPASS_LAP: usize = 3;

/// When the frame's commands were submitted. Its CPU time ends there, since what follows may wait
/// for the GPU.
#[derive(Resource)]
pub struct Submitted(pub Instant);

/// Adds the timestamps to the render app, if the device can write them between passes.
pub fn install(render_app: &mut SubApp, gpu: &Gpu) -> Option<Stopwatch> {
    let allowed = gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY_INSIDE_ENCODERS);
    let stopwatch = Stopwatch::new(gpu, 8).filter(|_| allowed)?;
    let mark = |index| {
        let queries = stopwatch.queries.clone();
        move |mut context: RenderContext| context.command_encoder().write_timestamp(&queries, index)
    };
    let draw = per_view_shadow_pass::<EARLY_SHADOW_PASS>;
    // Without occlusion culling this draws nothing, but it still builds each cascade's arguments.
    let late = per_view_shadow_pass::<LATE_SHADOW_PASS>;
    let marks = (
        mark(1).before(allocate_uniforms),
        mark(2).after(early_prepass_build_indirect_parameters).before(draw),
        mark(3).after(draw).before(Core3dSystems::Prepass),
        mark(4).after(Core3dSystems::Prepass).before(late),
        mark(5).after(main_build_indirect_parameters).before(SciaraPass),
        mark(6).after(SciaraPass).before(Core3dSystems::MainPass),
        mark(7).after(Core3dSystems::MainPass).before(Core3dSystems::PostProcess),
    );
    let is_camera = |view: Res<CurrentView>, cameras: Query<(), With<ExtractedCamera>>| {
        cameras.contains(view.0)
    };
    render_app.add_systems(Core3d, marks.chain().distributive_run_if(is_camera));
    render_app
        .add_systems(RenderGraph, mark(0).in_set(RenderGraphSystems::Render).before(camera_driver));
    let note = |mut submitted: ResMut<Submitted>| submitted.0 = Instant::now();
    render_app.insert_resource(Submitted(Instant::now()));
    render_app.add_systems(RenderGraph, note.after(RenderGraphSystems::Submit));
    Some(stopwatch)
}
