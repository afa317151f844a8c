//! A white ground under a camera, with no light but what a test adds.

use std::time::{Duration, Instant};

use bevy::app::{PluginsState, TerminalCtrlCHandlerPlugin};
use bevy::camera::{Hdr, RenderTarget};
use bevy::pbr::Shadow;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_phase::ViewBinnedRenderPhases;
use bevy::render::render_resource::{CachedPipelineState, PipelineCache};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::GpuImage;
use bevy::render::view::Tonemapping;
use bevy::render::{RenderApp, RenderPlugin};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_sciara::{SciaraPlugin, SciaraSettings, SciaraStatus};

pub const SIZE: UVec2 = UVec2::new(256, 160);
/// What the camera sees where nothing is drawn.
const BACKGROUND: LinearRgba = LinearRgba::rgb(0.0, 0.0, 1.0);

pub struct Stage {
    pub app: App,
    pub camera: Entity,
    pub ground: Entity,
    pub white: Handle<StandardMaterial>,
    target: Handle<Image>,
}

impl Stage {
    pub fn new() -> Self {
        Self::with(|_| (), AssetPlugin::default())
    }

    /// `prepare` sees the app before its plugins finish.
    pub fn with(prepare: impl FnOnce(&mut App), assets: AssetPlugin) -> Self {
        let windows = WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        };
        let plugins = (DefaultPlugins.set(windows).set(assets))
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .disable::<WinitPlugin>()
            .disable::<PipelinedRenderingPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>();
        let settings = SciaraSettings { lamp_budget_mib: 12, ..default() };
        let mut app = App::new();
        app.add_plugins((plugins, SciaraPlugin { settings }));
        prepare(&mut app);
        while app.plugins_state() == PluginsState::Adding {
            bevy::tasks::tick_global_task_pools_on_main_thread();
        }
        app.finish();
        app.cleanup();

        let world = app.world_mut();
        world.insert_resource(GlobalAmbientLight::NONE);
        world.insert_resource(ClearColor(BACKGROUND.into()));
        let format = wgpu::TextureFormat::Rgba32Float;
        let mut target = Image::new_target_texture(SIZE.x, SIZE.y, format, None);
        target.texture_descriptor.usage |= wgpu::TextureUsages::COPY_SRC;
        let target = world.add_asset(target);
        let white = world.add_asset(matte());
        let ground = Mesh3d(world.add_asset(Plane3d::default().mesh().size(40.0, 40.0)));
        let ground = world.spawn((ground, MeshMaterial3d(white.clone()))).id();
        let mut stage = Self { app, camera: ground, ground, white, target };
        stage.camera = stage.spawn_camera(Vec3::new(0.0, 5.0, 9.0));
        stage
    }

    /// It looks at the origin, and draws into the picture.
    pub fn spawn_camera(&mut self, eye: Vec3) -> Entity {
        let pose = Transform::from_translation(eye).looking_at(Vec3::ZERO, Vec3::Y);
        let linear = (Hdr, Tonemapping::None, RenderTarget::Image(self.target.clone().into()));
        self.spawn((Camera3d::default(), pose, Msaa::Off, linear))
    }

    /// Straight overhead.
    pub fn spawn_sun(&mut self) -> Entity {
        let sun = DirectionalLight { shadow_maps_enabled: true, illuminance: 3000.0, ..default() };
        self.spawn((sun, Transform::default().looking_to(Vec3::NEG_Y, Vec3::Z)))
    }

    /// A metre square, 2 m over a point of the ground.
    pub fn spawn_slab(&mut self, x: f32) -> Entity {
        self.spawn_over(x, Cuboid::new(1.0, 0.1, 1.0))
    }

    pub fn spawn_over(&mut self, x: f32, mesh: impl Into<Mesh>) -> Entity {
        let mesh = Mesh3d(self.world().add_asset(mesh));
        self.spawn((mesh, MeshMaterial3d(self.white.clone()), Transform::from_xyz(x, 2.0, 0.0)))
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world().entity_mut(entity)
    }

    pub fn settings(&mut self) -> Mut<'_, SciaraSettings> {
        self.world().resource_mut()
    }

    pub fn status(&self) -> &SciaraStatus {
        self.app.world().resource()
    }

    /// Draws until Bevy has compiled all that it needs.
    pub fn settle(&mut self) -> Picture {
        let (start, mut calm_frames) = (Instant::now(), 0);
        while calm_frames < 3 {
            self.app.update();
            let cache = self.render_world().resource::<PipelineCache>();
            let is_calm = cache.waiting_pipelines().next().is_none();
            calm_frames = if is_calm { calm_frames + 1 } else { 0 };
            assert!(
                start.elapsed() < Duration::from_mins(5),
                "Bevy's pipelines never became ready"
            );
        }
        self.frame()
    }

    /// Exactly one.
    pub fn frame(&mut self) -> Picture {
        self.app.update();
        assert_eq!(self.app.should_exit(), None, "the renderer has reported an error");
        for pipeline in self.render_world().resource::<PipelineCache>().pipelines() {
            if let CachedPipelineState::Err(error) = &pipeline.state {
                panic!("{error}");
            }
        }
        Picture(self.read_target())
    }

    /// For one frame, a `#` for each of these places along the ground that is dark and a `.` for each that is lit.
    pub fn shadows<const N: usize>(&mut self, xs: [f32; N]) -> String {
        let picture = self.frame();
        xs.map(|x| self.shade_at(&picture, self.camera, x * Vec3::X)).iter().collect()
    }

    pub fn shade_at(&self, picture: &Picture, camera: Entity, point: Vec3) -> char {
        match self.light_at(picture, camera, point) {
            ..0.005 => '#',
            0.05.. => '.',
            _ => '?',
        }
    }

    pub fn light_at(&self, picture: &Picture, camera: Entity, point: Vec3) -> f32 {
        let (lens, pose) =
            self.app.world().entity(camera).components::<(&Camera, &GlobalTransform)>();
        let color = picture.at(lens.world_to_viewport(pose, point).unwrap().as_uvec2());
        assert_ne!(color, BACKGROUND.to_vec4(), "nothing is drawn at {point}");
        color.y
    }

    /// How many maps Bevy drew in the last frame.
    pub fn bevys_maps(&self) -> usize {
        self.render_world().resource::<ViewBinnedRenderPhases<Shadow>>().len()
    }

    pub fn assert_is_all_ours(&self) {
        assert_eq!(self.status().notices(), [""; 0]);
        assert!(self.status().is_drawing());
        assert_eq!(self.bevys_maps(), 0);
    }

    fn render_world(&self) -> &World {
        self.app.sub_app(RenderApp).world()
    }

    fn read_target(&self) -> Vec<Vec4> {
        let world = self.render_world();
        let device = world.resource::<RenderDevice>().wgpu_device();
        let texture =
            &world.resource::<RenderAssets<GpuImage>>().get(&self.target).unwrap().texture;
        let row_bytes = SIZE.x * size_of::<Vec4>() as u32;
        let buffer = &device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (row_bytes * SIZE.y).into(),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..default() };
        let mut encoder = device.create_command_encoder(&default());
        let copy = wgpu::TexelCopyBufferInfo { buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), copy, texture.size());
        encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, .., Result::unwrap);
        world.resource::<RenderQueue>().submit([encoder.finish()]);
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        bytemuck::pod_collect_to_vec(&buffer.get_mapped_range(..).unwrap())
    }
}

/// White, with no highlight.
pub fn matte() -> StandardMaterial {
    StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.0, ..default() }
}

/// Linear colours, row by row.
pub struct Picture(pub Vec<Vec4>);

impl Picture {
    pub fn at(&self, pixel: UVec2) -> Vec4 {
        self.0[(pixel.y * SIZE.x + pixel.x) as usize]
    }

    /// The mean difference in green, as a share of this one's mean.
    pub fn difference(&self, other: &Self) -> f32 {
        let apart = self.0.iter().zip(&other.0).map(|(a, b)| (a.y - b.y).abs());
        apart.sum::<f32>() / self.0.iter().map(|color| color.y).sum::<f32>()
    }
}
