//! The host's handle on everything.

pub mod canvas;
mod casters;
mod packed;
mod screen_mask;

use std::sync::Arc;

use crate::camera::Frustum;
use crate::casters::Casters;
use crate::error::within;
use crate::handle::Slots;
use crate::inputs::Inputs;
use crate::layout::lamps::check_count;
use crate::lights::Lights;
use crate::lookup::Extras;
use crate::technique::Technique;
use crate::view::{Context, LampInputs, View, stereo};
use crate::{Camera, Error, Light, LightId, Overlay, Settings, ShaderKey, Stats, ViewId, draw};

/// Casters, lights, and the shadows of any number of views.
///
/// Transforms are arrays of columns, and affine. Any unit of length works.
pub struct Shadows {
    context: Context,
    technique: Arc<Technique>,
    shader_key: ShaderKey,
    is_software: bool,
    casters: Casters,
    lights: Lights,
    views: Slots<ViewId, View>,
}

/// Setting up.
impl Shadows {
    /// The optional features that are used if the device has them. They add statistics, allow a time
    /// budget, and let a sampler filter 32-bit moments.
    ///
    /// Rays also use `EXPERIMENTAL_RAY_QUERY`. It is left out, since wgpu has a host ask for that in
    /// `unsafe` code.
    pub fn wanted_features(adapter: &wgpu::Adapter) -> wgpu::Features {
        adapter.features() & (wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::FLOAT32_FILTERABLE)
    }

    /// WebGPU's default limits, which are enough, with buffers and textures as large as the adapter allows.
    /// That makes room for more geometry, for several suns' full pools at 4K, and for ray queries.
    pub fn wanted_limits(adapter: &wgpu::Adapter) -> wgpu::Limits {
        let wgpu::Limits {
            max_buffer_size,
            max_storage_buffer_binding_size,
            max_texture_dimension_2d,
            ..
        } = adapter.limits();
        wgpu::Limits {
            max_buffer_size,
            max_storage_buffer_binding_size,
            max_texture_dimension_2d,
            ..Default::default()
        }
        .using_acceleration_structure_values(adapter.limits())
    }

    /// Shadows with no casters, lights or views yet.
    pub fn new(device: &wgpu::Device, settings: Settings) -> Result<Self, Error> {
        let limits = device.limits();
        for (needed, limit, what) in [
            (8, limits.max_storage_buffers_per_shader_stage, "storage buffers for each stage"),
            (256, limits.max_compute_invocations_per_workgroup, "threads for each workgroup"),
        ] {
            within(needed, limit.into(), what, "create the device with WebGPU's default limits")?;
        }
        let casters = Casters::new(device)?;
        let [effects, _] = casters.hooks_wgsl();
        let technique = Arc::new(Technique::new(device, settings, Extras::default(), effects)?);
        let host_layout = technique.lookup.layout(device);
        Ok(Self {
            context: Context::new(device, host_layout),
            shader_key: technique.lookup.key(),
            technique,
            is_software: device.adapter_info().device_type == wgpu::DeviceType::Cpu,
            casters,
            lights: Lights::default(),
            views: Slots::default(),
        })
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.technique.settings
    }

    /// Takes effect in the next frame. On an error, the old settings stay.
    ///
    /// Another kind of layout, filter, refinement or bias changes the WGSL and its bindings. Make
    /// your pipelines again whenever [`Self::shader_key`] changes.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        if settings == *self.settings() {
            return Ok(());
        }
        self.adopt(settings, self.technique.extras)
    }

    /// Puts lamps into [`Self::wgsl`] and its bindings, for good. The first lamp does that too, so
    /// call this only if you make your pipelines before you add one.
    pub fn enable_lamps(&mut self) -> Result<(), Error> {
        self.enable(Extras { lamps: true, ..self.technique.extras })
    }

    /// The same for translucent casters, and the first translucent mesh.
    pub fn enable_translucency(&mut self) -> Result<(), Error> {
        self.enable(Extras { tints: true, ..self.technique.extras })
    }

    fn enable(&mut self, extras: Extras) -> Result<(), Error> {
        if extras == self.technique.extras {
            Ok(())
        } else {
            self.adopt(self.settings().clone(), extras)
        }
    }

    /// Where the host's shader traces rays, it holds the effects too.
    fn follow_effects(&mut self) -> Result<(), Error> {
        let Technique { settings, extras, refinement, .. } = &*self.technique;
        if refinement.host_traces() { self.adopt(settings.clone(), *extras) } else { Ok(()) }
    }

    fn adopt(&mut self, settings: Settings, extras: Extras) -> Result<(), Error> {
        let [effects, _] = self.casters.hooks_wgsl();
        let technique = Technique::new(&self.context.device, settings, extras, effects)?;
        check_count(self.lights.lamps.len(), technique.atlas.resolution)?;
        if technique.lookup != self.technique.lookup {
            self.context.host_layout = technique.lookup.layout(&self.context.device);
            self.shader_key = technique.lookup.key();
            self.views.values_mut().for_each(View::unbind);
        }
        self.technique = Arc::new(technique);
        Ok(())
    }
}

/// Lights.
impl Shadows {
    /// Adds one of up to four suns, or one of up to 4,096 [lamps](crate::Lamp). The first lamp
    /// changes [`Self::shader_key`], unless [`Self::enable_lamps`] has been called.
    pub fn add_light(&mut self, light: impl Into<Light>) -> Result<LightId, Error> {
        let light = self.lights.checked(light.into())?;
        if light.lamp().is_some() {
            check_count(self.lights.lamps.len() + 1, self.technique.atlas.resolution)?;
            self.enable_lamps()?;
        }
        Ok(self.lights.insert(light))
    }

    /// Moves, turns or resizes a light. A sun stays a sun, and a lamp a lamp.
    pub fn set_light(&mut self, id: LightId, light: impl Into<Light>) -> Result<(), Error> {
        self.lights.set(id, light.into())
    }

    /// Removes a light. A later one of its kind gets the lowest index that is free.
    pub fn remove_light(&mut self, id: LightId) -> Result<(), Error> {
        self.lights.remove(id)
    }
}

/// Views and frames.
impl Shadows {
    /// Adds a view. Each camera needs its own, since it holds that camera's cache.
    pub fn add_view(&mut self) -> ViewId {
        self.views.insert(View::new(&self.context.device))
    }

    /// Removes a view and frees its memory.
    pub fn remove_view(&mut self, view: ViewId) -> Result<(), Error> {
        self.views.remove(view).map(drop)
    }

    /// Makes the view's next frame redraw everything. It is for benchmarks: changes are found
    /// without it.
    pub fn drop_cache(&mut self, view: ViewId) -> Result<(), Error> {
        self.views.get_mut(view)?.forget();
        self.context.forget_lamps();
        Ok(())
    }

    /// Records the work that brings a view's shadows up to date. Call it at most once for each view
    /// and submission, after the depth prepass and before the passes that read the shadows.
    ///
    /// `depth` is the camera's depth buffer, which may be multisampled. Of an array texture, give a
    /// 2D view of one layer's depth aspect. Without it the shadows are still right, but coarser.
    pub fn render(
        &mut self,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        view: ViewId,
        camera: &Camera,
        depth: Option<&wgpu::TextureView>,
    ) -> Result<(), Error> {
        let frustum = Frustum::new(camera)?;
        depth.map(|depth| camera.check_depth(depth)).transpose()?;
        self.views.get_mut(view)?.frustum = Some(frustum);
        self.casters.upload(
            &self.context.device,
            queue,
            self.views.len(),
            self.technique.tracing(),
        )?;
        self.views.get_mut(view)?.record_casters(
            &mut self.context,
            queue,
            encoder,
            &mut self.casters,
        );
        let scene_size = self.casters.bounds().size().length();
        let is_paired = stereo::find_pair(self.views.values_mut(), &frustum, scene_size);
        let frusta: Vec<_> = self.views.slots().filter_map(|view| view?.frustum).collect();
        let (view, lamps) = (self.views.get_mut(view)?, Vec::from_iter(self.lights.lamps.slots()));

        let suns: Vec<_> = self.lights.suns.slots().map(|light| light.copied()).collect();
        let overflowed = view.stats().is_some_and(|stats| stats.overflowed);
        let depth = depth.map(|depth| view.readable(depth));
        let inputs = Inputs {
            camera,
            depth: depth.as_ref(),
            casters: &self.casters,
            suns: &suns,
            technique: &self.technique,
            is_an_eye: view.stereo.advance(is_paired),
            is_software: self.is_software,
            draw_rounds: draw::rounds(self.is_software, overflowed),
        };
        view.record(
            &mut self.context,
            queue,
            encoder,
            (&inputs, &LampInputs { lights: &lamps, views: &frusta }),
            frustum,
        );
        Ok(())
    }

    /// Draws a debug view of the view's last frame over your picture. Call it after
    /// [`Self::render`], while the depth buffer that that was given is still whole.
    pub fn draw_debug(
        &mut self,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        view: ViewId,
        overlay: &Overlay,
    ) -> Result<(), Error> {
        overlay.check(self.context.device.features())?;
        self.views.get_mut(view)?.draw_debug(&mut self.context, queue, encoder, overlay)
    }

    /// The newest frame of a view whose counters have come back. They arrive a few frames late,
    /// as the host submits or polls.
    pub fn stats(&self, view: ViewId) -> Result<Option<Stats>, Error> {
        self.views.get(view).map(View::stats)
    }

    /// GPU bytes that depend on no view or light: meshes, images, casters and the trees of rays.
    pub fn geometry_bytes(&self) -> u64 {
        self.casters.bytes()
    }

    /// All other GPU bytes that the library holds.
    pub fn shadow_bytes(&self) -> u64 {
        self.views.slots().flatten().map(View::bytes).sum::<u64>() + self.context.lamp_bytes()
    }
}

/// Reading shadows in the host's shaders.
impl Shadows {
    /// WGSL that defines `sciara_visibility`, `sciara_pixel_visibility`, `sciara_smooth_visibility` and
    /// `sciara_transmittance`, with its bindings in `group`. Join it to your shader's source. Every name
    /// in it starts with `sciara`, `Sciara` or `SCIARA`.
    pub fn wgsl(&self, group: u32) -> String {
        self.merged_wgsl(group, 0)
    }

    /// Changes when [`Self::wgsl`] or [`Self::bind_group_layout`] does. Only these cause that:
    /// [`Self::set_settings`], the first lamp, the first translucent mesh, and adding or removing an
    /// effect if there has been such a mesh or there are no maps.
    pub fn shader_key(&self) -> ShaderKey {
        self.shader_key
    }

    /// The layout of [`Self::bind_group`], for fragment and compute shaders.
    pub fn bind_group_layout(&self) -> &wgpu::BindGroupLayout {
        &self.context.host_layout
    }

    /// A view's shadows. Ask after each [`Self::render`], which may replace it.
    pub fn bind_group(&self, view: ViewId) -> Result<&wgpu::BindGroup, Error> {
        Ok(&self.views.get(view)?.for_host()?.group)
    }

    /// [`Self::wgsl`], for a host that merges the bindings into a group of its own, from
    /// `first_binding` on.
    pub fn merged_wgsl(&self, group: u32, first_binding: u32) -> String {
        self.technique.lookup.wgsl(group, first_binding)
    }

    /// The layout entries to merge.
    pub fn merged_layout_entries(&self, first_binding: u32) -> Vec<wgpu::BindGroupLayoutEntry> {
        self.technique.lookup.layout_entries(first_binding)
    }

    /// The resources to merge. They change exactly when [`Self::bind_group`] does.
    pub fn merged_entries(
        &self,
        view: ViewId,
        first_binding: u32,
    ) -> Result<Vec<wgpu::BindGroupEntry<'_>>, Error> {
        Ok(self.views.get(view)?.for_host()?.entries(first_binding))
    }
}
