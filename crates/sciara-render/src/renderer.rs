//! One frame: posing, a depth prepass, the shadows, and a forward pass.

use std::time::Duration;

use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DMat4, DVec2, DVec3, Vec3};
use sciara::{DepthOrder, Overlay, Settings, Shadows, Stats, ViewId};
use sciara_scene::{Bounds, Camera, Instance, Lamp, Lens, Light, Pose, Scene, Sun, Weather};
use web_time::Instant;

use crate::casters::Casters;
use crate::lamps::{LampList, furthest_slice};
use crate::meshes::Meshes;
use crate::passes::{Drawing, Passes, far_depth};
use crate::posing::Posing;
use crate::projection::Projection;
use crate::targets::Targets;
use crate::weather::WeatherUniform;
use crate::{Catcher, Error, Gpu, Show, Stopwatch};

/// Laps of the stopwatch. The library's work lies between them.
const PREPASS_LAP: u32 = 0;
const FORWARD_LAP: u32 = 2;

/// Everything that may change from frame to frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Shot {
    /// Placements of the scene's meshes.
    pub instances: Vec<Instance>,
    /// The shapes of those that are skinned or morphed.
    pub poses: Vec<Pose>,
    /// Where it is seen from.
    pub camera: Camera,
    /// Up to four suns.
    pub suns: Vec<Sun>,
    /// Point and spot lights.
    pub lamps: Vec<Lamp>,
    /// The one of them that [`Show::Visibility`] is for, or `None` for the first sun.
    pub shown_lamp: Option<usize>,
    /// Width and height in pixels.
    pub size: [u32; 2],
    /// The depth buffer's convention.
    pub depth_order: DepthOrder,
    /// Whether the library is shown the depth buffer.
    pub shares_depth: bool,
    /// The sky and the air, in place of a clear day. Lamps' colours are then taken as they are.
    pub weather: Option<Weather>,
}

impl Shot {
    /// The scene as it stands, under one sun.
    pub fn new(scene: &Scene, camera: Camera, sun: Sun, size: [u32; 2]) -> Self {
        let instances = scene.instances.clone();
        Self {
            instances,
            poses: scene.poses.clone(),
            camera,
            suns: vec![sun],
            lamps: Vec::new(),
            shown_lamp: None,
            size,
            depth_order: DepthOrder::Reversed,
            shares_depth: true,
            weather: None,
        }
    }

    /// `scene` with this shot's instances and poses.
    pub fn staged(&self, scene: &Scene) -> Scene {
        Scene { instances: self.instances.clone(), poses: self.poses.clone(), ..scene.clone() }
    }

    /// The shot with `scene`'s cartoon outlines shrunk to nothing. Every triangle is drawn and casts
    /// from both sides, so they would hide what they surround.
    #[must_use]
    pub fn without_outlines(&self, scene: &Scene) -> Self {
        let mut shot = self.clone();
        for instance in shot.instances.iter_mut().filter(|it| scene.meshes[it.mesh].is_outline) {
            instance.world_from_mesh *= DMat4::from_scale(DVec3::ZERO);
        }
        shot
    }

    /// The light that [`Show::Visibility`] is for. The shot must have it.
    pub fn shown(&self) -> Light {
        self.shown_lamp.map_or_else(|| Light::Sun(self.suns[0]), |at| Light::Lamp(self.lamps[at]))
    }
}

/// What one frame cost.
#[derive(Clone, Debug)]
pub struct Cost {
    /// The library's own account.
    pub stats: Stats,
    /// CPU milliseconds in the library's calls, and in finishing the commands that it recorded.
    pub cpu_ms: f64,
    /// GPU milliseconds of skinning and morphing, if the shot has poses and the device can time it.
    pub pose_ms: Option<f64>,
    /// GPU milliseconds of the depth prepass, if the device can time it.
    pub prepass_ms: Option<f64>,
    /// The same for the forward pass.
    pub forward_ms: Option<f64>,
}

/// Where in a pixel a frame is sampled, and the alpha at which blended surfaces are cut.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    /// From the pixel's centre, in pixels.
    pub jitter: DVec2,
    /// From 0 to 1.
    pub blend_cutoff: f32,
    /// A shadow catcher, which takes the place of the sky.
    pub catcher: Option<&'a Catcher>,
}

impl Sample<'_> {
    /// The pixel's centre.
    pub const CENTRE: Self = Self { jitter: DVec2::ZERO, blend_cutoff: 0.5, catcher: None };
}

/// `Frame` in `surface.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct FrameUniform {
    clip_from_shading: [[f32; 4]; 4],
    ray_from_clip: [[f32; 4]; 3],
    eye: [f32; 4],
    ground: [f32; 4],
    suns: [SunUniform; 4],
    sun_count: u32,
    blend_cutoff: f32,
    haze_per_unit: f32,
    far_depth: f32,
    size: [f32; 2],
    furthest_slice: f32,
    shown_light: u32,
    weather: WeatherUniform,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SunUniform {
    towards: Vec3,
    light: u32,
}

/// Draws one scene's meshes.
pub struct Renderer {
    /// The library. The renderer keeps its casters and lights in step with each [`Shot`].
    pub shadows: Shadows,
    /// The view that frames are drawn with.
    pub view: ViewId,
    pub(crate) gpu: Gpu,
    pub(crate) targets: Targets,
    casters: Casters,
    meshes: Meshes,
    posing: Posing,
    passes: Passes,
    stopwatch: Option<Stopwatch>,
    bounds: Bounds,
}

impl Renderer {
    /// Uploads a scene's meshes and textures.
    pub fn new(gpu: &Gpu, scene: &Scene, settings: Settings) -> Result<Self, Error> {
        let mut shadows = Shadows::new(&gpu.device, settings)?;
        let casters = Casters::new(&mut shadows, scene)?;
        let passes = Passes::new(gpu, &shadows);
        Ok(Self {
            view: shadows.add_view(),
            shadows,
            gpu: gpu.clone(),
            targets: Targets::new(gpu, [1; 2], Show::Color.format())?,
            casters,
            meshes: Meshes::new(gpu, scene, &passes.material_layout),
            posing: Posing::new(gpu, scene),
            passes,
            stopwatch: Stopwatch::new(gpu, FORWARD_LAP + 2),
            bounds: scene.bounds(),
        })
    }

    /// Replaces the view with a new one, so that the next frame is a first frame.
    pub fn restart(&mut self) -> Result<(), Error> {
        let old = std::mem::replace(&mut self.view, self.shadows.add_view());
        Ok(self.shadows.remove_view(old)?)
    }

    /// The library's handle for one of the last shot's instances.
    pub fn caster(&self, instance: usize) -> Option<sciara::CasterId> {
        self.casters.of_instance(instance)
    }

    /// Draws a frame, sampled at the pixels' centres, and waits for it.
    pub fn frame(&mut self, shot: &Shot, show: Show) -> Result<Cost, Error> {
        self.sample(shot, show, Sample::CENTRE)
    }

    pub(crate) fn sample(
        &mut self,
        shot: &Shot,
        show: Show,
        sample: Sample,
    ) -> Result<Cost, Error> {
        let last_reported = self.shadows.stats(self.view)?.map(|stats| stats.frame);
        let cpu_ms = self.submit(shot, show, sample, false)?;
        self.gpu.wait()?;

        let stats = self.stats_after(last_reported.filter(|_| show != Show::Unshadowed))?;
        let gpu = &self.gpu;
        let laps = self.stopwatch.as_ref().map(|stopwatch| stopwatch.laps_ms(gpu)).transpose()?;
        let ms = |lap: u32| laps.as_ref().map(|laps| laps[lap as usize]);
        let pose_ms = self.posing.ms(gpu)?;
        Ok(Cost {
            stats,
            cpu_ms,
            pose_ms,
            prepass_ms: ms(PREPASS_LAP),
            forward_ms: ms(FORWARD_LAP),
        })
    }

    /// What the last frame drew, in sRGB or, for visibility, as one float.
    pub fn picture(&self) -> &wgpu::TextureView {
        &self.targets.output
    }

    /// What the last frame that was judged drew as [`Show::Judged`].
    pub fn judged(&self) -> Option<&wgpu::TextureView> {
        self.targets.judged.as_ref()
    }

    /// Tells the library where the instances are, with no frame.
    pub fn place(&mut self, instances: &[Instance]) -> Result<(), Error> {
        Ok(self.casters.place(&mut self.shadows, instances, &self.casters.changed(instances))?)
    }

    /// Draws a frame, and does not wait for it. If it `is_judged` it is also drawn for
    /// [`Self::judged`]. Returns [`Cost::cpu_ms`].
    pub fn submit(
        &mut self,
        shot: &Shot,
        show: Show,
        sample: Sample,
        is_judged: bool,
    ) -> Result<f64, Error> {
        let Self { shadows, gpu, casters, posing, .. } = self;
        if (self.targets.size, self.targets.output.texture().format()) != (shot.size, show.format())
        {
            self.targets = Targets::new(gpu, shot.size, show.format())?;
        }
        if is_judged {
            self.targets.add_judged(gpu);
        }
        let projection = Projection::new(&shot.camera, shot.size, shot.depth_order, sample.jitter);
        let changed = casters.changed(&shot.instances);
        let [mut before, mut during, mut after] =
            [(); 3].map(|()| gpu.device.create_command_encoder(&Default::default()));
        let released = posing.update(gpu, &shot.instances, &shot.poses);

        // The library gets an encoder to itself, so that its CPU time can be told from the host's.
        let start = Instant::now();
        released.into_iter().try_for_each(|instance| casters.pose(shadows, instance, None))?;
        casters.place(shadows, &shot.instances, &changed)?;
        for &Pose { instance, .. } in &shot.poses {
            casters.pose(shadows, instance, posing.pose(instance))?;
        }
        let lights = casters.light(shadows, &shot.suns, &shot.lamps)?;
        let depth = shot.shares_depth.then_some(&self.targets.depth);
        self.passes.follow(shadows, shot);
        if show != Show::Unshadowed {
            let render =
                || shadows.render(&gpu.queue, &mut during, self.view, &projection.camera, depth);
            self.passes.compile_during(show, render)?;
        }
        let during = during.finish();
        let cpu_ms = start.elapsed().as_secs_f64() * 1e3;

        let lamps = LampList::new(
            shot,
            &lights[shot.suns.len()..],
            &projection,
            self.bounds.radius(),
            sample.catcher.map_or(0.0, |it| it.lamp_distance),
        );
        let storage = wgpu::BufferUsages::STORAGE;
        let (lamps, sets) = (gpu.filled(&lamps.lamps, storage), gpu.filled(&lamps.sets, storage));
        let uniform = frame_uniform(shot, &projection, &lights, sample, self.bounds);
        let uniform = gpu.filled(&[uniform], wgpu::BufferUsages::UNIFORM);
        let drawing = Drawing {
            list: &self.meshes.in_view(
                gpu,
                &shot.instances,
                posing,
                projection.origin,
                projection.clip_from_shading,
            ),
            targets: &self.targets,
            frame: &gpu.bind(
                &self.passes.frame_layout,
                [&uniform, &lamps, &sets].map(wgpu::Buffer::as_entire_binding),
            ),
            order: shot.depth_order,
            has_ground: sample.catcher.is_some(),
        };
        let around = |lap| self.stopwatch.as_ref().map(|stopwatch| stopwatch.around(lap));
        self.passes.depth(&mut before, &drawing, around(PREPASS_LAP));
        self.passes.shade(
            &mut after,
            &drawing,
            show,
            shadows.bind_group(self.view)?,
            around(FORWARD_LAP),
        );
        if is_judged {
            let shadows = shadows.bind_group(self.view)?;
            self.passes.shade(&mut after, &drawing, Show::Judged, shadows, None);
        }
        if let (Show::Debug(debug), Some(&light)) = (show, lights.first()) {
            let (target, format) = (&self.targets.output, show.format());
            let overlay = Overlay { show: debug, light, target, format };
            shadows.draw_debug(&gpu.queue, &mut after, self.view, &overlay)?;
        }
        gpu.queue.submit([before.finish(), during, after.finish()]);
        Ok(cpu_ms)
    }

    /// The statistics of a frame later than `frame`. Where threads share the device, another one
    /// may still be delivering them when the GPU has finished.
    fn stats_after(&self, frame: Option<u64>) -> Result<Stats, Error> {
        let start = Instant::now();
        while start.elapsed() < Duration::from_secs(10) {
            if let Some(stats) = self.shadows.stats(self.view)?.filter(|it| Some(it.frame) > frame)
            {
                return Ok(stats);
            }
            std::thread::yield_now();
        }
        Err(Error::Device("it returned no statistics".into()))
    }
}

fn frame_uniform(
    shot: &Shot,
    projection: &Projection,
    lights: &[u32],
    sample: Sample,
    bounds: Bounds,
) -> FrameUniform {
    let camera = &shot.camera;
    let (slope, eye) = match camera.lens {
        Lens::Perspective { fov_radians } => ((fov_radians / 2.0).tan(), glam::DVec4::W),
        Lens::Orthographic { .. } => (0.0, -camera.forward().extend(0.0)),
    };
    let aspect = f64::from(shot.size[0]) / f64::from(shot.size[1]);
    let ray_from_clip =
        camera.world_from_view * DMat3::from_diagonal([slope * aspect, slope, -1.0].into());
    let mut suns = [SunUniform::zeroed(); 4];
    for ((uniform, sun), &light) in suns.iter_mut().zip(&shot.suns).zip(lights) {
        *uniform = SunUniform { towards: sun.towards.as_vec3(), light };
    }
    FrameUniform {
        clip_from_shading: projection.clip_from_shading.as_mat4().to_cols_array_2d(),
        ray_from_clip: [0, 1, 2]
            .map(|column| ray_from_clip.col(column).as_vec3().extend(0.0).into()),
        eye: eye.as_vec4().into(),
        ground: sample.catcher.map_or([0.0; 4], |it| it.uniform(shot, projection.origin)),
        suns,
        sun_count: shot.suns.len() as u32,
        blend_cutoff: sample.blend_cutoff,
        haze_per_unit: haze_per_unit(camera, bounds) as f32,
        far_depth: far_depth(shot.depth_order),
        size: shot.size.map(|side| side as f32),
        furthest_slice: furthest_slice(bounds.radius()) as f32,
        shown_light: *lights
            .get(shot.shown_lamp.map_or(0, |at| shot.suns.len() + at))
            .unwrap_or(&0),
        weather: WeatherUniform::new(shot.weather.unwrap_or(Weather::CLEAR), projection.origin),
    }
}

/// Enough to set the far side of a landscape back. Seen from outside, a scene is an object, in
/// whatever units, and has none.
fn haze_per_unit(camera: &Camera, bounds: Bounds) -> f64 {
    let inside = 2.0 - 2.0 * camera.eye.distance(bounds.centre()) / bounds.radius();
    (0.2 / bounds.radius()).min(7e-4) * inside.clamp(0.0, 1.0)
}
