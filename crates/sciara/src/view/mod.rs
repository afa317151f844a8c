//! One view's share of the pipeline. It is made again when the settings need other storage.

mod maps;
mod pace;
mod pages;
mod report;
mod shared;

use std::sync::Arc;

use maps::MapStages;
use pages::PageStages;
use report::Reports;
use shared::Shared;

use crate::camera::Frustum;
use crate::debug::{self, Overlay};
use crate::gpu::{BindGroups, Binding, Pipelines, Recorder};
use crate::inputs::Inputs;
use crate::layout::frame::{WINDOW_PAGES, window_wgsl};
use crate::layout::outlook::Outlook;
use crate::technique::Technique;
use crate::{Error, Layout, Stats, lookup};

/// What all views share.
pub struct Context {
    pub device: wgpu::Device,
    pub pipelines: Pipelines,
    pub host_layout: wgpu::BindGroupLayout,
}

enum Own {
    Pages(Box<PageStages>),
    Maps(Box<MapStages>),
}

/// All that was made for one technique.
struct Stages {
    technique: Arc<Technique>,
    sun_slots: u32,
    shared: Shared,
    own: Own,
}

pub struct View {
    stages: Option<Stages>,
    /// What every kernel of those stages starts with, and what each was last given.
    prelude: String,
    pub bind_groups: BindGroups,
    reports: Reports,
    /// Our own view of the host's depth texture, if that has stencil too.
    depth_aspect: Option<wgpu::TextureView>,
    /// What debug views need of the last frame.
    backdrop: Option<debug::Backdrop>,
}

impl View {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            stages: None,
            prelude: String::new(),
            bind_groups: BindGroups::default(),
            reports: Reports::new(device),
            depth_aspect: None,
            backdrop: None,
        }
    }

    pub fn forget(&mut self) {
        if let Some(stages) = &mut self.stages {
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

    pub fn record(
        &mut self,
        Context { device, pipelines, host_layout }: &mut Context,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        inputs: &Inputs,
        frustum: Frustum,
    ) {
        let technique = inputs.technique;
        if !self.stages.as_ref().is_some_and(|stages| stages.can_serve(inputs)) {
            (self.stages, self.bind_groups) = Default::default();
            self.prelude =
                window_wgsl(technique.shape.map_or(WINDOW_PAGES, |it| it.window_pages()));
        }
        let (newest, frame_number) = (self.reports.newest(), self.reports.frame);
        let Self { stages, prelude, bind_groups, reports, .. } = self;
        let timer = Some(&mut reports.timer);
        let mut recorder =
            Recorder::new((device, queue, encoder), pipelines, bind_groups, prelude, timer);
        let stages = stages.get_or_insert_with(|| Stages::new(&recorder, inputs));
        stages.adopt(device, inputs);

        let Stages { shared, own, .. } = stages;
        let layout = &technique.settings.layout;
        let pixels_per_texel =
            if let Layout::Pages(it) = layout { it.pixels_per_texel } else { 1.0 };
        let bounds = inputs.casters.bounds();
        let outlook = &Outlook::new(frustum, bounds, pixels_per_texel, inputs.depth.is_some());
        let (drew, allocation) = match (&mut *own, layout, layout.maps().zip(technique.shape)) {
            (Own::Pages(own), Layout::Pages(pages), _) => {
                own.record(&mut recorder, inputs, (pages, outlook), shared, newest);
                (true, Some(&own.residents.allocation))
            }
            (Own::Maps(own), _, Some((maps, shape))) => {
                let frames = (frame_number, newest.map(|stats| stats.frame));
                (own.record(&mut recorder, inputs, (maps, shape, outlook), shared, frames), None)
            }
            _ => unreachable!("stages serve only the kind of layout that they were made for"),
        };
        drop(recorder);
        reports.request((device, queue, encoder), drew.then_some(shared), allocation);
        bind_groups.bind(device, lookup::LABEL, || host_layout.clone(), &stages.bindings());
        self.backdrop = Some(debug::Backdrop::new(inputs, outlook));
    }

    pub fn draw_debug(
        &mut self,
        Context { device, pipelines, .. }: &mut Context,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        overlay: &Overlay,
    ) -> Result<(), Error> {
        let Self { stages: Some(stages), backdrop: Some(backdrop), prelude, bind_groups, .. } =
            self
        else {
            return Err(Error::NotRendered);
        };
        let recorder =
            &mut Recorder::new((device, queue, encoder), pipelines, bind_groups, prelude, None);
        let Shared { frame, cache, draw, .. } = &stages.shared;
        let (kernels, own): (_, &[&dyn Binding]) = match &stages.own {
            Own::Pages(own) => (
                &debug::PAGES,
                &[
                    &frame.uniform,
                    &frame.levels,
                    &cache.table,
                    &draw.pool,
                    &cache.stale,
                    &own.residents.slots,
                ],
            ),
            Own::Maps(own) => (
                &debug::MAPS,
                &[&frame.uniform, &own.layout.maps, &own.store.heights.view, &own.ring.redrawn],
            ),
        };
        overlay.record(recorder, backdrop, kernels, own);
        Ok(())
    }

    pub fn stats(&self) -> Option<Stats> {
        self.reports.newest()
    }

    pub fn bytes(&self) -> u64 {
        self.stages.as_ref().map_or(0, Stages::bytes) + self.reports.bytes()
    }
}

impl Stages {
    fn new(recorder: &Recorder, inputs: &Inputs) -> Self {
        let (device, technique) = (recorder.device, Arc::clone(inputs.technique));
        let mut shared = Shared::new(device);
        let own = match &technique.shape {
            None => Own::Pages(Box::new(PageStages::new(device, &technique))),
            Some(shape) => {
                Own::Maps(Box::new(MapStages::new(recorder, inputs, shape, &mut shared)))
            }
        };
        Self { technique, sun_slots: inputs.sun_slots(), shared, own }
    }

    fn can_serve(&self, inputs: &Inputs) -> bool {
        let has_room = matches!(self.own, Own::Pages(_)) || self.sun_slots == inputs.sun_slots();
        let same = Arc::ptr_eq(&self.technique, inputs.technique);
        has_room && (same || self.technique.is_stored_like(inputs.technique))
    }

    /// Takes on new settings and casters, and drops the texels that they spoil.
    fn adopt(&mut self, device: &wgpu::Device, inputs: &Inputs) {
        let old = std::mem::replace(&mut self.technique, Arc::clone(inputs.technique));
        if self.shared.fit_casters(device, inputs) || !old.is_drawn_like(inputs.technique) {
            self.forget();
        }
    }

    fn forget(&mut self) {
        match &mut self.own {
            Own::Pages(own) => own.layout.forget(),
            Own::Maps(own) => own.layout.forget(),
        }
    }

    fn bindings(&self) -> Vec<&dyn Binding> {
        match &self.own {
            Own::Pages(own) => own.bindings(&self.shared),
            Own::Maps(own) => own.bindings(&self.shared),
        }
    }

    fn bytes(&self) -> u64 {
        self.shared.bytes()
            + match &self.own {
                Own::Pages(own) => own.bytes(),
                Own::Maps(own) => own.bytes(),
            }
    }
}
