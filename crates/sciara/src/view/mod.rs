//! One view's share of the pipeline, and the lamps' share, which all views have in common.

mod context;
mod lamps;
mod maps;
mod pace;
mod pages;
mod report;
mod shared;
pub mod stereo;
mod stored;
mod suns;

pub use context::Context;
use context::Kept;
pub use lamps::LampInputs;
use lamps::LampStages;
use report::Reports;
use stereo::Stereo;
use suns::SunStages;

use crate::camera::Frustum;
use crate::casters::Casters;
use crate::debug::{self, Overlay};
use crate::gpu::{BindGroups, Binding, Recording};
use crate::inputs::Inputs;
use crate::layout::frame::WINDOW_PAGES;
use crate::layout::lamps::BareLamps;
use crate::layout::outlook::Outlook;
use crate::lookup::HostGroup;
use crate::mask::lamps::{LampMask, NearLamps};
use crate::packed::{self, Packer, Places};
use crate::refine::stage::{Refiner, Sources};
use crate::{Error, Layout, Stats};

pub struct View {
    suns: Kept<SunStages>,
    near_lamps: NearLamps,
    lamp_mask: Option<LampMask>,
    refiner: Option<Refiner>,
    /// The poses', and those of the three fields above.
    bind_groups: BindGroups,
    host_group: Option<HostGroup>,
    reports: Reports,
    packer: Packer,
    /// What it last saw. The lamps serve that until it is rendered again.
    pub frustum: Option<Frustum>,
    pub stereo: Stereo,
    /// Our own view of the host's depth texture, if that has stencil too.
    depth_aspect: Option<wgpu::TextureView>,
    /// What debug views need of the last frame.
    backdrop: Option<debug::Backdrop>,
}

impl View {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            suns: Kept::new(WINDOW_PAGES),
            near_lamps: NearLamps::new(device),
            lamp_mask: None,
            refiner: None,
            frustum: None,
            stereo: Stereo::default(),
            bind_groups: BindGroups::default(),
            host_group: None,
            reports: Reports::new(device),
            packer: Packer::default(),
            depth_aspect: None,
            backdrop: None,
        }
    }

    pub fn forget(&mut self) {
        if let Some(stages) = &mut self.suns.stages {
            stages.forget();
        }
        self.refiner.iter_mut().for_each(Refiner::forget);
    }

    /// Lets go of the host's group, whose layout has changed, and of all that is bound beside it.
    pub fn unbind(&mut self) {
        (self.host_group, self.bind_groups) = Default::default();
    }

    /// A view that shaders can read. The default one of a texture with stencil is not.
    pub fn readable(&mut self, depth: &wgpu::TextureView) -> wgpu::TextureView {
        let texture = depth.texture();
        self.depth_aspect.take_if(|known| known.texture() != texture);
        if !texture.format().has_stencil_aspect() || texture.depth_or_array_layers() > 1 {
            return depth.clone();
        }
        let aspect = wgpu::TextureAspect::DepthOnly;
        let make =
            || texture.create_view(&wgpu::TextureViewDescriptor { aspect, ..Default::default() });
        self.depth_aspect.get_or_insert_with(make).clone()
    }

    /// Comes first in a frame.
    pub fn record_casters(
        &mut self,
        Context { device, pipelines, .. }: &mut Context,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        casters: &mut Casters,
    ) {
        let timer = Some(&mut self.reports.timer);
        let mut recording = Recording::new((device, queue, encoder), pipelines, timer);
        casters.record(&mut recording.recorder(&mut self.bind_groups, ""));
    }

    pub fn record(
        &mut self,
        Context { device, host_layout, pipelines, lamps, bare_lamps }: &mut Context,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        (inputs, lamp_inputs): (&Inputs, &LampInputs),
        frustum: Frustum,
    ) {
        let (suns, reports, technique) = (&mut self.suns, &mut self.reports, inputs.technique);
        if !suns.stages.as_ref().is_some_and(|stages| stages.can_serve(inputs)) {
            *suns = Kept::new(inputs.shape().map_or(WINDOW_PAGES, |shape| shape.window_pages()));
            (self.lamp_mask, self.refiner) = (None, None);
        }
        if lamps.stages.as_ref().is_some_and(|stages| !stages.can_serve(technique)) {
            *lamps = Kept::new(WINDOW_PAGES);
        }
        let layout = &technique.settings.layout;
        let pixels_per_texel =
            if let Layout::Pages(it) = layout { it.pixels_per_texel } else { 1.0 };
        let bounds = inputs.casters.bounds();
        let outlook = &Outlook::new(frustum, bounds, pixels_per_texel, inputs.depth.is_some());

        let (newest, frame_number) = (reports.newest(), reports.frame);
        let frames = (frame_number, newest.as_ref().map(|stats| stats.frame));
        let (Kept { stages, prelude, bind_groups }, timer) = (suns, Some(&mut reports.timer));
        let mut recording = Recording::new((device, queue, encoder), pipelines, timer);
        let mut recorder = recording.recorder(bind_groups, prelude);
        let suns = stages.get_or_insert_with(|| SunStages::new(&recorder, inputs));
        let drew = suns.record(&mut recorder, inputs, outlook, newest, frame_number);
        let (mut work, mut bindings) = (suns.work(drew), suns.bindings());

        let (refinement, lights) = (technique.refinement, lamp_inputs.lights);
        let (Kept { stages, prelude, bind_groups }, mut atlas, mut draws) = (lamps, Vec::new(), 0);
        let mut drew_lamps = false;
        bare_lamps.take_if(|_| refinement.is_mapped);
        let records = technique.extras.lamps.then(|| {
            if !refinement.is_mapped {
                let lamps = bare_lamps.get_or_insert_with(|| BareLamps::new(device));
                lamps.upload(queue, lights);
                atlas.push(&lamps.buffer as &dyn Binding);
                return &lamps.buffer;
            }
            let mut recorder = recording.recorder(bind_groups, prelude);
            let lamps = stages.get_or_insert_with(|| LampStages::new(&recorder, technique));
            drew_lamps = lamps.record(&mut recorder, inputs, lamp_inputs, outlook);
            work.drawn.extend(drew_lamps.then_some(&lamps.shared));
            (work.lamps, atlas, draws) = (lamps.layout.counts, lamps.bindings(), lamps.draws);
            lamps.shared.frame.views()
        });
        bindings.extend(&atlas);

        // The rest is for each pixel of the depth buffer.
        let frame = &suns.shared().frame;
        let mut recorder = recording.recorder(&mut self.bind_groups, prelude);
        let near = records.filter(|_| refinement.has_masks || refinement.is_any()).and_then(|it| {
            self.near_lamps.record(&mut recorder, inputs, &frame.uniform, (it, lights.len() as u32))
        });
        self.lamp_mask.take_if(|_| !refinement.has_masks);
        let lamp_mask = records.filter(|_| refinement.has_masks).map(|_| {
            let mask = self.lamp_mask.get_or_insert_with(|| LampMask::new(device));
            mask.record(&mut recorder, inputs, frame, (&atlas, draws), near);
            &mask.texture.view
        });
        bindings.extend(lamp_mask.map(|mask| mask as &dyn Binding));
        if refinement.is_any() {
            let (maps, sun_mask, origin) = (suns.maps(), suns.mask(), outlook.origin);
            let lamps = records.zip(near);
            let sources = Sources { frame, maps, sun_mask, lights, lamps, lamp_mask, origin };
            let refiner = self.refiner.get_or_insert_with(|| Refiner::new(device));
            let ran = refiner.record(&mut recorder, inputs, &sources, frames);
            work.rays = ran.then_some(&refiner.state);
            bindings.push(&refiner.texture.view);
        }
        if refinement.host_traces() {
            bindings.push(inputs.casters.geometry());
        }
        drop(recording);
        reports.request((device, queue, encoder), work);
        let old = self.host_group.take();
        self.host_group = Some(HostGroup::updated(old, device, host_layout, &bindings));
        if let Some(lamps) = stages.as_mut().filter(|_| drew_lamps) {
            lamps.finish(device, encoder);
        }
        self.backdrop = Some(debug::Backdrop::new(inputs, outlook));
    }

    pub fn for_host(&self) -> Result<&HostGroup, Error> {
        self.host_group.as_ref().ok_or(Error::NotRendered)
    }

    pub fn pack(
        &mut self,
        Context { device, pipelines, lamps, .. }: &mut Context,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        places: &Places,
        target: (&wgpu::Buffer, u64),
    ) -> Result<(), Error> {
        let resources = &self.host_group.as_ref().ok_or(Error::NotRendered)?.resources;
        let Kept { stages, prelude, bind_groups } = &mut self.suns;
        let shared = stages.as_ref().ok_or(Error::NotRendered)?.shared();
        let (pool, redraws) = (&shared.draw.pool, &shared.cache.redraws.buffer);
        let atlas = lamps.stages.as_ref().map_or_else(Default::default, |lamps| {
            (lamps.bindings().iter().map(|it| it.resource()).collect(), lamps.draws)
        });
        let sources =
            packed::Sources { frame: self.reports.frame, resources, pool, redraws, atlas };
        let mut recording = Recording::new((device, queue, encoder), pipelines, None);
        let mut recorder = recording.recorder(bind_groups, prelude);
        self.packer.record(&mut recorder, sources, places, target);
        Ok(())
    }

    pub fn draw_debug(
        &mut self,
        Context { device, pipelines, .. }: &mut Context,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        overlay: &Overlay,
    ) -> Result<(), Error> {
        let Kept { stages, prelude, bind_groups } = &mut self.suns;
        let (stages, backdrop) =
            stages.as_ref().zip(self.backdrop.as_ref()).ok_or(Error::NotRendered)?;
        let mut recording = Recording::new((device, queue, encoder), pipelines, None);
        let mut recorder = recording.recorder(bind_groups, prelude);
        stages.draw_debug(&mut recorder, backdrop, overlay);
        Ok(())
    }

    pub fn sun_mask(&self) -> Option<&wgpu::TextureView> {
        self.suns.stages.as_ref()?.mask()
    }

    pub fn stats(&self) -> Option<Stats> {
        self.reports.newest()
    }

    pub fn bytes(&self) -> u64 {
        self.suns.stages.as_ref().map_or(0, SunStages::bytes)
            + self.lamp_mask.as_ref().map_or(0, LampMask::bytes)
            + self.near_lamps.0.size()
            + self.refiner.as_ref().map_or(0, Refiner::bytes)
            + self.reports.bytes()
    }
}
