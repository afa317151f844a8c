//! Keeps the library's casters and lights the same as the main world's, by change detection.

mod casters;
mod changes;
mod lights;
mod look;
mod models;
mod poses;
mod sources;

use bevy::core_pipeline::prepass::DepthPrepass;
use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;
use bevy::render::{Extract, RenderApp, RenderStartup};
pub use casters::Casters;
pub use lights::Lights;
use sciara::{ShaderKey, Shadows};

use crate::status::or_fail;
use crate::{NoShadowCache, SciaraSettings, SciaraStatus};

/// The library's copy of the main world.
#[derive(Resource)]
pub struct Replica {
    pub shadows: Shadows,
    /// Whether it has the shadows. If not, it holds nothing.
    pub is_active: bool,
    /// Whether it became so in this frame, and so must read everything.
    pub is_new: bool,
    pub drops_caches: bool,
    /// The lookup that Bevy's shaders have.
    pub published: Option<ShaderKey>,
    pub lights: Lights,
    pub casters: Casters,
    models: models::Models,
    pub poses: poses::Poses,
}

impl Replica {
    fn new(device: &RenderDevice) -> Result<Self, sciara::Error> {
        Ok(Self {
            shadows: Shadows::new(device.wgpu_device(), default())?,
            is_active: false,
            is_new: false,
            drops_caches: false,
            published: None,
            lights: default(),
            casters: default(),
            models: default(),
            poses: poses::Poses::new(device.wgpu_device()),
        })
    }
}

pub fn is_active(replica: Option<Res<Replica>>, status: Res<SciaraStatus>) -> bool {
    replica.is_some_and(|replica| replica.is_active) && !status.is_stopped()
}

pub fn add(app: &mut App) {
    sources::add(app);
    app.add_systems(PostUpdate, add_depth_prepass);
    let contents = (
        lights::extract.pipe(or_fail),
        models::extract,
        casters::extract.pipe(or_fail),
        casters::extract_ranges.pipe(or_fail),
        poses::extract.pipe(or_fail),
    );
    let settings = extract_settings.pipe(or_fail).run_if(resource_exists::<Replica>);
    // `RenderStartup` runs again after a lost device.
    app.sub_app_mut(RenderApp)
        .add_systems(RenderStartup, start)
        .add_systems(ExtractSchedule, (settings, contents.chain().run_if(is_active)).chain());
}

/// `shaders::check_device` reports a device that is refused here.
fn start(mut commands: Commands, device: Res<RenderDevice>) {
    if let Ok(replica) = Replica::new(&device) {
        commands.insert_resource(replica);
    }
}

fn extract_settings(
    mut replica: ResMut<Replica>,
    settings: Extract<Res<SciaraSettings>>,
    no_cache: Extract<Option<Res<NoShadowCache>>>,
    device: Res<RenderDevice>,
    status: Res<SciaraStatus>,
) -> Result<(), sciara::Error> {
    // What failed may have been left half done, so it is dropped before it is tried again.
    let had_failed = status.retry_if(settings.is_changed());
    let is_wanted = settings.enabled && !status.is_stopped();
    // Or the lookup would change, and Bevy would compile its materials again.
    let keeps_lamps = settings.expects_lamps || replica.lights.have_had_lamps;
    if replica.is_active && (had_failed || !is_wanted) {
        *replica = Replica { published: replica.published, ..Replica::new(&device)? };
    }
    (replica.is_new, replica.is_active) = (is_wanted && !replica.is_active, is_wanted);
    replica.drops_caches = no_cache.is_some();
    if keeps_lamps {
        replica.lights.have_had_lamps = true;
        replica.shadows.enable_lamps()?;
    }
    if is_wanted { replica.shadows.set_settings(settings.for_library()) } else { Ok(()) }
}

/// It stays when the plugin is switched off, so that Bevy's pipelines do too.
fn add_depth_prepass(
    mut commands: Commands,
    cameras: Query<Entity, (With<Camera3d>, Without<DepthPrepass>)>,
    settings: Res<SciaraSettings>,
    status: Res<SciaraStatus>,
) {
    if settings.enabled && settings.adds_depth_prepass && !status.is_stopped() {
        for camera in &cameras {
            commands.entity(camera).try_insert(DepthPrepass);
        }
    }
}

/// Bevy's matrix as the library takes it.
pub fn columns(transform: &GlobalTransform) -> [[f64; 4]; 4] {
    transform.to_matrix().as_dmat4().to_cols_array_2d()
}
