//! One view's share of the pipeline, and the lamps' share, which all views have in common.

mod lamps;
mod maps;
mod pace;
mod pages;
mod report;
mod shared;
pub mod stereo;
mod stored;
mod suns;

pub use lamps::LampInputs;
use lamps::LampStages;
use report::Reports;
use stereo::Stereo;
use suns::SunStages;

use crate::camera::Frustum;
use crate::casters::Casters;
use crate::debug::{self, Overlay};
use crate::filter::Reads;
use crate::gpu::{BindGroups, Pipelines, Recorder};
use crate::inputs::Inputs;
use crate::layout::frame::{WINDOW_PAGES, window_wgsl};
use crate::layout::outlook::Outlook;
use crate::mask::lamps::LampMask;
use crate::{Error, Layout, Stats, lookup};

/// What all views share.
pub struct Context {
    pub device: wgpu::Device,
    pub host_layout: wgpu::BindGroupLayout,
    pipelines: Pipelines,
    lamps: Kept<LampStages>,
}

/// Some stages, with what every kernel of them starts with, and what each was last given.
struct Kept<S> {
    stages: Option<S>,
    prelude: String,
    bind_groups: BindGroups,
}

impl<S> Kept<S> {
    /// With no stages yet, for levels of this many pages across.
    fn new(window_pages: u32) -> Self {
        Self {
            stages: None,
            prelude: window_wgsl(window_pages),
            bind_groups: BindGroups::default(),
        }
    }
}

impl Context {
    pub fn new(device: &wgpu::Device, host_layout: wgpu::BindGroupLayout) -> Self {
        let (device, lamps) = (device.clone(), Kept::new(WINDOW_PAGES));
        Self { device, host_layout, pipelines: Pipelines::default(), lamps }
    }

    pub fn forget_lamps(&mut self) {
        if let Some(stages) = &mut self.lamps.stages {
            stages.layout.forget();
        }
    }

    pub fn lamp_bytes(&self) -> u64 {
        self.lamps.stages.as_ref().map_or(0, LampStages::bytes)
    }
}

pub struct View {
    suns: Kept<SunStages>,
    lamp_mask: Option<LampMask>,
    /// The host's, and the lamp mask's.
    pub bind_groups: BindGroups,
    reports: Reports,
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
            lamp_mask: None,
            frustum: None,
            stereo: Stereo::default(),
            bind_groups: BindGroups::default(),
            reports: Reports::new(device),
            depth_aspect: None,
            backdrop: None,
        }
    }

    pub fn forget(&mut self) {
        if let Some(stages) = &mut self.suns.stages {
            stages.forget();
        }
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
    pub fn record_poses(
        &mut self,
        Context { device, pipelines, .. }: &mut Context,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        casters: &mut Casters,
    ) {
        let (own, timer) = (&mut self.bind_groups, Some(&mut self.reports.timer));
        casters.record_poses(&mut Recorder::new(
            (device, queue, encoder),
            pipelines,
            own,
            "",
            timer,
        ));
    }

    pub fn record(
        &mut self,
        Context { device, host_layout, pipelines, lamps }: &mut Context,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        (inputs, lamp_inputs): (&Inputs, &LampInputs),
        frustum: Frustum,
    ) {
        let (suns, reports, technique) = (&mut self.suns, &mut self.reports, inputs.technique);
        if !suns.stages.as_ref().is_some_and(|stages| stages.can_serve(inputs)) {
            *suns = Kept::new(inputs.shape().map_or(WINDOW_PAGES, |shape| shape.window_pages()));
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
        let (Kept { stages, prelude, bind_groups }, timer) = (suns, Some(&mut reports.timer));
        let mut recorder =
            Recorder::new((device, queue, encoder), pipelines, bind_groups, prelude, timer);
        let suns = stages.get_or_insert_with(|| SunStages::new(&recorder, inputs));
        let drew = suns.record(&mut recorder, inputs, outlook, newest, frame_number);
        drop(recorder);
        let (mut work, mut bindings) = (suns.work(drew), suns.bindings());

        if technique.has_lamps {
            let (Kept { stages, prelude, bind_groups }, timer) = (lamps, Some(&mut reports.timer));
            let mut recorder =
                Recorder::new((device, queue, encoder), pipelines, bind_groups, prelude, timer);
            let lamps = stages.get_or_insert_with(|| LampStages::new(&recorder, technique));
            let drew = lamps.record(&mut recorder, inputs, lamp_inputs, outlook);
            work.drawn.extend(drew.then_some(&lamps.shared));
            work.lamps = lamps.layout.counts;
            drop(recorder);

            let (atlas, timer) = (lamps.bindings(), Some(&mut reports.timer));
            bindings.extend(&atlas);
            if matches!(technique.recipe.reads, Reads::Summaries) {
                let own = &mut self.bind_groups;
                let mut recorder =
                    Recorder::new((device, queue, encoder), pipelines, own, prelude, timer);
                let mask = self.lamp_mask.get_or_insert_with(|| LampMask::new(device));
                mask.record(&mut recorder, inputs, suns.frame(), (&atlas, lamps.layout.end()));
                bindings.push(&mask.texture.view);
            } else {
                self.lamp_mask = None;
            }
        }
        reports.request((device, queue, encoder), work);
        self.bind_groups.bind(device, lookup::LABEL, host_layout, &bindings);
        self.backdrop = Some(debug::Backdrop::new(inputs, outlook));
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
        let mut recorder =
            Recorder::new((device, queue, encoder), pipelines, bind_groups, prelude, None);
        stages.draw_debug(&mut recorder, backdrop, overlay);
        Ok(())
    }

    pub fn stats(&self) -> Option<Stats> {
        self.reports.newest()
    }

    pub fn bytes(&self) -> u64 {
        self.suns.stages.as_ref().map_or(0, SunStages::bytes)
            + self.lamp_mask.as_ref().map_or(0, LampMask::bytes)
            + self.reports.bytes()
    }
}
