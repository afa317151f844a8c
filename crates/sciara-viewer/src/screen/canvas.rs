//! Turns the renderer's frames into textures that egui shows, and averages them there.

use eframe::egui::TextureId;
use eframe::egui_wgpu::RenderState;
use sciara_render::Gpu;
use wgpu::{BlendFactor, FilterMode, TextureView};

/// It holds sRGB values, as egui expects, with bits to spare for averaging.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

pub struct Canvas {
    pub id: TextureId,
    view: TextureView,
    gpu: Gpu,
    egui: RenderState,
}

impl Canvas {
    pub fn new(gpu: &Gpu, egui: &RenderState) -> Self {
        let view = gpu.target([1; 2], FORMAT);
        let id =
            egui.renderer.write().register_native_texture(&gpu.device, &view, FilterMode::Linear);
        Self { id, view, gpu: gpu.clone(), egui: egui.clone() }
    }

    /// Its texture, which is a new one if the size has changed.
    pub fn sized(&mut self, size: [u32; 2]) -> &TextureView {
        if [self.view.texture().width(), self.view.texture().height()] != size {
            self.view = self.gpu.target(size, FORMAT);
            let mut egui = self.egui.renderer.write();
            egui.update_egui_texture_from_wgpu_texture(
                &self.gpu.device,
                &self.view,
                FilterMode::Linear,
                self.id,
            );
        }
        &self.view
    }
}

/// Each is an entry point of `canvas.wgsl`.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Color(&'a TextureView),
    Smoothed(&'a TextureView),
    Grey(&'a TextureView),
    Difference([&'a TextureView; 2]),
}

pub struct Painter {
    gpu: Gpu,
    pipelines: [wgpu::RenderPipeline; 4],
}

impl Painter {
    pub fn new(gpu: &Gpu) -> Self {
        let module = &gpu.device.create_shader_module(wgpu::include_wgsl!("canvas.wgsl"));
        let mix = wgpu::BlendComponent {
            src_factor: BlendFactor::Constant,
            dst_factor: BlendFactor::OneMinusConstant,
            operation: wgpu::BlendOperation::Add,
        };
        let blend = Some(wgpu::BlendState { color: mix, alpha: wgpu::BlendComponent::REPLACE });
        let pipeline = |entry_point| {
            gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(entry_point),
                layout: None,
                vertex: wgpu::VertexState {
                    module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    buffers: &[],
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(entry_point),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState { blend, ..FORMAT.into() })],
                }),
                depth_stencil: None,
                primitive: Default::default(),
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        };
        Self {
            gpu: gpu.clone(),
            pipelines: ["color", "smoothed", "grey", "difference"].map(pipeline),
        }
    }

    /// Makes `canvas` the mean of `source` and the `earlier` frames that it holds.
    pub fn paint(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        canvas: &TextureView,
        source: Source,
        earlier: u32,
    ) {
        let (pipeline, views) = match source {
            Source::Color(view) => (&self.pipelines[0], vec![view]),
            Source::Smoothed(view) => (&self.pipelines[1], vec![view]),
            Source::Grey(view) => (&self.pipelines[2], vec![view]),
            Source::Difference(views) => (&self.pipelines[3], views.into()),
        };
        let load =
            if earlier == 0 { wgpu::LoadOp::Clear(wgpu::Color::BLACK) } else { wgpu::LoadOp::Load };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("canvas"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: canvas,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        let views = views.into_iter().map(wgpu::BindingResource::TextureView);
        let share = f64::from(earlier + 1).recip();
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.gpu.bind(&pipeline.get_bind_group_layout(0), views), &[]);
        pass.set_blend_constant(wgpu::Color { r: share, g: share, b: share, a: share });
        pass.draw(0..3, 0..1);
    }
}
