//! A Bevy app with no window, stepped one frame at a time.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use bevy::app::{PluginsState, TerminalCtrlCHandlerPlugin};
use bevy::camera::visibility::{CascadesVisibleEntities, CubemapVisibleEntities};
use bevy::camera::{Hdr, RenderTarget};
use bevy::core_pipeline::prepass::DepthPrepass;
use bevy::light::{DirectionalLightShadowMap, SunDisk};
use bevy::log::LogPlugin;
use bevy::pbr::{ContactShadows, ViewShadowBindings};
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{CachedPipelineState, PipelineCache};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::GpuImage;
use bevy::render::view::Tonemapping;
use bevy::render::{RenderApp, RenderPlugin};
use bevy::window::ExitCondition;
use bevy_sciara::{NoShadowCache, SciaraPlugin};
use glam::DMat4;
use sciara_render::{Film, Gpu, Shot, Stopwatch};

use super::import::{self, Triangles};
use super::laps::{self, Submitted};
use super::{Settings, plugin};

/// How long Bevy's shaders may take to load and compile.
const PATIENCE: Duration = Duration::from_secs(300);

/// What one whole frame cost.
#[derive(Clone, Default)]
pub struct Frame {
    pub(super) laps_ms: Vec<f64>,
    pub(super) cpu_ms: f64,
    /// Of the casters that are visible to each cascade or face, summed over them all.
    pub(super) triangles: u64,
    pub(super) texels: u64,
    pub(super) shadow_bytes: u64,
}

/// How an app differs from the plainest.
#[derive(Clone, Copy)]
pub struct Build {
    pub has_plugin: bool,
    pub has_msaa: bool,
}

/// One scene under one sun or some point lights, in Bevy's forward renderer with a depth prepass.
pub struct Rival {
    app: App,
    gpu: Gpu,
    stopwatch: Stopwatch,
    target: Handle<Image>,
    camera: Entity,
    sun: Option<Entity>,
    lamps: Vec<Entity>,
    instances: Vec<Entity>,
    /// For each pose.
    joints: Vec<Vec<Entity>>,
    /// Where everything was last put.
    shot: Shot,
    shadows: Option<Settings>,
}

impl Rival {
    /// Bevy opens a device of its own, with the features that it likes, on the adapter of `ours`.
    pub fn new(
        ours: &Gpu,
        scene: &sciara_scene::Scene,
        first: &Shot,
        build: Build,
    ) -> Result<Self> {
        let mut app = headless_app(build.has_plugin);
        let device = app.world().resource::<RenderDevice>().wgpu_device().clone();
        let gpu = Gpu::adopt(device, wgpu::Queue::clone(app.world().resource::<RenderQueue>()));
        let [theirs, ours] = [&gpu, ours].map(|gpu| gpu.device.adapter_info());
        ensure!(
            theirs == ours,
            "Bevy chose {} and Sciara {}; set WGPU_BACKEND or WGPU_POWER_PREF so that they agree",
            theirs.name,
            ours.name
        );
        let stopwatch = laps::install(app.sub_app_mut(RenderApp), &gpu).ok_or(anyhow!(
            "this adapter cannot write timestamps between passes; pass --no-bevy"
        ))?;

        let world = app.world_mut();
        let [width, height] = first.size;
        let mut target =
            Image::new_target_texture(width, height, wgpu::TextureFormat::Rgba32Float, None);
        target.texture_descriptor.usage |= wgpu::TextureUsages::COPY_SRC;
        let target = world.add_asset(target);
        // With no other light and no tone curve, a pixel is in proportion to the sun's visibility.
        world.insert_resource(GlobalAmbientLight::NONE);
        world.insert_resource(ClearColor(Color::BLACK));
        let linear = (Hdr, Tonemapping::None, RenderTarget::Image(target.clone().into()));
        let lens = import::projection(&first.camera)?;
        let msaa = if build.has_msaa { Msaa::Sample4 } else { Msaa::Off };
        let camera = world.spawn((Camera3d::default(), lens, DepthPrepass, msaa, linear)).id();
        let sun = first.suns.first().map(|sun| {
            let disk = SunDisk { angular_size: sun.diameter_radians as f32, intensity: 1.0 };
            world.spawn((DirectionalLight::default(), disk)).id()
        });
        let lamps = first.lamps.iter().map(|lamp| world.spawn(point_light(lamp)).id()).collect();
        let instances = import::spawn(world, scene)?;
        let joints = import::skin(world, scene, &instances)?;

        let shot = first.clone();
        let mut rival = Self {
            app,
            gpu,
            stopwatch,
            target,
            camera,
            sun,
            lamps,
            instances,
            joints,
            shot,
            shadows: None,
        };
        rival.pose(first)?;
        // Assets take a few frames to reach the GPU, and only then ask for their pipelines.
        (0..2).try_for_each(|_| rival.settle())?;
        Ok(rival)
    }

    pub fn largest_map(&self) -> u32 {
        self.gpu.device.limits().max_texture_dimension_2d
    }

    /// `None` turns them off.
    pub fn set_shadows(&mut self, shadows: Option<Settings>) -> Result<()> {
        let world = self.app.world_mut();
        let contact = shadows.is_some_and(|it| it.contact);
        match contact {
            true => world.entity_mut(self.camera).insert(ContactShadows::default()),
            false => world.entity_mut(self.camera).remove::<ContactShadows>(),
        };
        for &lamp in &self.lamps {
            let mut lamp = world.get_mut::<PointLight>(lamp).ok_or(anyhow!("a lamp is gone"))?;
            (lamp.shadow_maps_enabled, lamp.contact_shadows_enabled) = (shadows.is_some(), contact);
        }
        if let Some((settings, sun)) = shadows.zip(self.sun) {
            world.insert_resource(DirectionalLightShadowMap { size: settings.map_size as usize });
            world.entity_mut(sun).insert((settings.light(), settings.cascades()));
            world.entity_mut(self.camera).insert(settings.method());
        } else if let Some(sun) = self.sun {
            world.entity_mut(sun).insert(DirectionalLight::default());
        }
        // Distances and biases are only uniforms.
        let built =
            |shadows: Option<Settings>| shadows.map(|it| (it.map_size, it.method(), it.contact));
        let before = std::mem::replace(&mut self.shadows, shadows);
        if built(before) == built(shadows) { Ok(()) } else { self.settle() }
    }

    /// Has the plugin redraw everything in every frame, or stop.
    pub fn set_cutting(&mut self, is_cutting: bool) {
        let world = self.app.world_mut();
        match is_cutting {
            true => world.insert_resource(NoShadowCache),
            false => _ = world.remove_resource::<NoShadowCache>(),
        }
    }

    /// Draws every `step`th of a film's measured frames. Bevy caches nothing, so without the plugin
    /// one frame is warm-up enough.
    pub fn time(&mut self, film: &Film, step: usize) -> Result<Vec<Frame>> {
        let start = film.measured.start;
        let first = if self.app.is_plugin_added::<SciaraPlugin>() { 0 } else { start - 1 };
        (first..start).try_for_each(|frame| self.frame(&film.shot(frame)).map(drop))?;
        film.measured.clone().step_by(step).map(|frame| self.frame(&film.shot(frame))).collect()
    }

    /// The linear brightness of each pixel under the shot's shown light alone, row by row.
    pub fn sunlight(&mut self, shot: &Shot) -> Result<Vec<f32>> {
        self.dim_lamps(shot.shown_lamp);
        self.frame(shot)?;
        self.dim_lamps(None);
        let images = self.render_world().resource::<RenderAssets<GpuImage>>();
        let target = images.get(&self.target).ok_or(anyhow!("Bevy drew no picture"))?;
        let pixels: Vec<[f32; 4]> = self.gpu.read_pixels(&target.texture)?;
        Ok(pixels.iter().map(|[red, green, blue, _]| red + green + blue).collect())
    }

    /// Blacks out all lamps but one, or none. They still cast, so nothing is built again.
    fn dim_lamps(&mut self, but: Option<usize>) {
        for (index, &lamp) in self.lamps.iter().enumerate() {
            if let Some(mut lamp) = self.app.world_mut().get_mut::<PointLight>(lamp) {
                lamp.color =
                    if but.is_none_or(|kept| kept == index) { Color::WHITE } else { Color::BLACK };
            }
        }
    }

    fn frame(&mut self, shot: &Shot) -> Result<Frame> {
        self.pose(shot)?;
        let start = Instant::now();
        self.app.update();
        let Submitted(end) = self.render_world().resource();
        let cpu_ms = end.duration_since(start).as_secs_f64() * 1e3;
        self.gpu.wait()?;
        ensure!(self.has_every_pipeline()?, "Bevy drew a frame before its pipelines were ready");
        let laps_ms = self.stopwatch.laps_ms(&self.gpu)?;
        let [triangles, texels, shadow_bytes] =
            plugin::work(self.app.world())?.unwrap_or_else(|| {
                let (texels, bytes) = self.shadow_map().unwrap_or_default();
                [self.triangles(), texels, bytes]
            });
        Ok(Frame { laps_ms, cpu_ms, triangles, texels, shadow_bytes })
    }

    fn pose(&mut self, shot: &Shot) -> Result<()> {
        let world = self.app.world_mut();
        let eye = DMat4::from_mat3_translation(shot.camera.world_from_view, shot.camera.eye);
        let mut moves = vec![(self.camera, import::transform(eye)?)];
        for (sun, placed) in self.sun.into_iter().zip(&shot.suns) {
            let towards = Vec3::from_array(placed.towards.as_vec3().into());
            moves.push((sun, Transform::default().looking_to(-towards, Vec3::Y)));
        }
        for (&lamp, placed) in self.lamps.iter().zip(&shot.lamps) {
            moves.push((lamp, import::transform(DMat4::from_translation(placed.position))?));
        }
        let placements = shot.instances.iter().zip(&self.shot.instances);
        for (&entity, (now, _)) in
            self.instances.iter().zip(placements).filter(|(_, (now, was))| now != was)
        {
            moves.push((entity, import::transform(now.world_from_mesh)?));
        }
        for (joints, pose) in self.joints.iter().zip(&shot.poses) {
            let world_from_mesh = shot.instances[pose.instance].world_from_mesh;
            for (&entity, &joint) in joints.iter().zip(&pose.joints) {
                let joint = glam::Mat4::from(joint).as_dmat4();
                moves.push((entity, import::transform(world_from_mesh * joint)?));
            }
        }
        for (entity, to) in moves {
            // Bevy skips work for what has not changed.
            world.get_mut::<Transform>(entity).map(|mut transform| transform.set_if_neq(to));
        }
        self.shot.clone_from(shot);
        Ok(())
    }

    /// Draws until every pipeline that has been asked for is compiled.
    fn settle(&mut self) -> Result<()> {
        let start = Instant::now();
        loop {
            self.app.update();
            self.gpu.wait()?;
            if self.has_every_pipeline()? {
                return Ok(());
            }
            ensure!(start.elapsed() < PATIENCE, "Bevy's pipelines never became ready");
        }
    }

    fn has_every_pipeline(&self) -> Result<bool> {
        let cache = self.render_world().resource::<PipelineCache>();
        if cache.waiting_pipelines().next().is_some() {
            return Ok(false);
        }
        for pipeline in cache.pipelines() {
            if let CachedPipelineState::Err(error) = &pipeline.state {
                bail!("Bevy could not compile a shader: {error}");
            }
        }
        Ok(true)
    }

    fn triangles(&self) -> u64 {
        let world = self.app.world();
        let views = self.sun.and_then(|sun| world.get::<CascadesVisibleEntities>(sun)).into_iter();
        let cubes = self.lamps.iter().filter_map(|&lamp| world.get::<CubemapVisibleEntities>(lamp));
        let cascades = views.flat_map(|views| views.entities.values().flatten());
        let casters =
            cascades.chain(cubes.flat_map(|cube| cube.iter())).flat_map(|view| &view.entities);
        casters.filter_map(|&caster| Some(world.get::<Triangles>(caster)?.0)).sum()
    }

    /// The texels and the bytes of the sun's cascades, or of the lamps' cubes.
    fn shadow_map(&self) -> Option<(u64, u64)> {
        let world = self.render_world();
        let bindings = world.try_query::<&ViewShadowBindings>()?.single(world).ok()?;
        let map = match self.sun {
            Some(_) => &bindings.directional_light_depth_texture,
            None => &bindings.point_light_depth_texture,
        };
        let texels = [map.width(), map.height(), map.depth_or_array_layers()].map(u64::from);
        Some((texels.iter().product(), map.format().theoretical_memory_footprint(map.size())))
    }

    fn render_world(&self) -> &World {
        self.app.sub_app(RenderApp).world()
    }
}

fn point_light(lamp: &sciara_scene::Lamp) -> PointLight {
    PointLight { range: lamp.range.min(1e6) as f32, radius: lamp.radius as f32, ..default() }
}

fn headless_app(has_plugin: bool) -> App {
    let no_window =
        WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() };
    let plugins = DefaultPlugins
        .set(no_window)
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        // So that `update` draws the frame that it has just prepared.
        .disable::<PipelinedRenderingPlugin>()
        // These two take over the process, which outlives the app.
        .disable::<LogPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>();
    let mut app = App::new();
    app.add_plugins(plugins);
    if has_plugin {
        app.add_plugins(SciaraPlugin::default());
    }
    while app.plugins_state() == PluginsState::Adding {
        bevy::tasks::tick_global_task_pools_on_main_thread();
    }
    app.finish();
    app.cleanup();
    app
}
