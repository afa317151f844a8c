//! Timestamps between the parts of Bevy's frame.

use std::time::Instant;

use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::pbr::{
    EARLY_SHADOW_PASS, LATE_SHADOW_PASS, allocate_uniforms,
    early_prepass_build_indirect_parameters, main_build_indirect_parameters, per_view_shadow_pass,
};
use bevy::prelude::*;
use bevy::render::renderer::{RenderContext, RenderGraph, RenderGraphSystems};
use sciara_render::{Gpu, Stopwatch};

/// The stages that shadows add to, each with its lap. Lap 2 is the prepass, which they leave alone.
pub const STAGES: [(&str, usize); 4] = [("cull", 0), ("draw", 1), ("late", 3), ("lookup", 4)];

/// When the frame's commands were submitted. Its CPU time ends there, since what follows may wait
/// for the GPU.
#[derive(Resource)]
pub struct Submitted(pub Instant);

/// Adds the timestamps to the render app, if the device can write them between passes.
pub fn install(render_app: &mut SubApp, gpu: &Gpu) -> Option<Stopwatch> {
    let allowed = gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY_INSIDE_ENCODERS);
    let stopwatch = Stopwatch::new(gpu, 6).filter(|_| allowed)?;
    let mark = |index| {
        let queries = stopwatch.queries.clone();
        move |mut context: RenderContext| context.command_encoder().write_timestamp(&queries, index)
    };
    let draw = per_view_shadow_pass::<EARLY_SHADOW_PASS>;
    // Without occlusion culling this draws nothing, but it still builds each cascade's arguments.
    let late = per_view_shadow_pass::<LATE_SHADOW_PASS>;
    let marks = (
        mark(0).before(allocate_uniforms),
        mark(1).after(early_prepass_build_indirect_parameters).before(draw),
        mark(2).after(draw).before(Core3dSystems::Prepass),
        mark(3).after(Core3dSystems::Prepass).before(late),
        mark(4).after(main_build_indirect_parameters).before(Core3dSystems::MainPass),
        mark(5).after(Core3dSystems::MainPass).before(Core3dSystems::PostProcess),
    );
    render_app.add_systems(Core3d, marks.chain());
    let note = |mut submitted: ResMut<Submitted>| submitted.0 = Instant::now();
    render_app.insert_resource(Submitted(Instant::now()));
    render_app.add_systems(RenderGraph, note.after(RenderGraphSystems::Submit));
    Some(stopwatch)
}
