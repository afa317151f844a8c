//! Gets Sciara's lookup into Bevy's shaders.
//!
//! They are patched once, as they load. Each light then says whose shadows it has, so switching
//! between Bevy's and ours compiles nothing.

mod patches;

use bevy::asset::uuid::uuid;
use bevy::prelude::*;
use bevy::render::render_resource::PipelineCache;
use bevy::render::renderer::RenderDevice;
use bevy::render::{Render, RenderApp, RenderSystems};
use sciara::Shadows;

use crate::SciaraStatus;
use crate::replica::Replica;
use crate::status::or_fail;
use crate::views::{HAS_NO_MAP, MOST_CLUSTERS};

const LOOKUP: AssetId<Shader> =
    AssetId::Uuid { uuid: uuid!("5c1a7a00-8d3e-4b6f-9c21-7e04b5a1d9f3") };

pub fn add(app: &mut App) {
    app.add_systems(Startup, check_device).add_systems(Last, patch);
    let publish = publish.pipe(or_fail).run_if(resource_exists::<Replica>);
    app.sub_app_mut(RenderApp).add_systems(Render, publish.in_set(RenderSystems::PrepareAssets));
}

fn check_device(device: Res<RenderDevice>, status: Res<SciaraStatus>) {
    if let Err(error) = Shadows::new(device.wgpu_device(), default()) {
        status.give_up(format_args!("this device is not able enough: {error}"));
    }
}

/// It runs between a shader's loading and its extraction, so no pipeline sees the original.
fn patch(
    mut events: MessageReader<AssetEvent<Shader>>,
    mut shaders: ResMut<Assets<Shader>>,
    status: Res<SciaraStatus>,
) {
    for event in events.read().filter(|_| !status.has_given_up()) {
        let (AssetEvent::Added { id } | AssetEvent::Modified { id }) = *event else { continue };
        let Some(shader) = shaders.get_mut_untracked(id) else { continue };
        status.shared().has_meshlets |= shader.path.starts_with("embedded://bevy_pbr/meshlet/");
        match patches::patched(shader) {
            Ok(Some(source)) => shader.source = bevy::shader::Source::Wesl(source.into()),
            Ok(None) => {}
            Err(mismatch) => status.give_up(mismatch),
        }
    }
}

/// Gives the patched shaders the module that they call.
fn publish(
    mut replica: ResMut<Replica>,
    mut pipelines: ResMut<PipelineCache>,
) -> Result<(), sciara::Error> {
    let key = replica.shadows.shader_key();
    // While Bevy has the shadows, any version will do.
    if replica.published.is_some_and(|published| published == key || !replica.is_active) {
        return Ok(());
    }
    let source = format!(
        "{}\nconst MOST_CLUSTERS = {MOST_CLUSTERS}u;\nconst HAS_NO_MAP = {HAS_NO_MAP}u;\n{}",
        include_str!("lookup.wesl"),
        replica.shadows.packed_wgsl()?,
    );
    pipelines.set_shader(LOOKUP, Shader::from_wesl(source, "embedded://bevy_sciara/lookup.wesl"));
    replica.published = Some(key);
    Ok(())
}
