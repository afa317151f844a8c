//! Kernels, and their pipelines. Each compiles on a thread of its own, from when it is first asked for.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

/// A shader with one entry point for each stage, whose bindings count up from 0 in group 0.
pub struct Kernel {
    pub label: &'static str,
    /// WGSL files, joined in this order.
    pub sources: &'static [&'static str],
}

impl Kernel {
    pub fn source(&self, prelude: &str) -> String {
        [prelude, &self.sources.concat()].concat()
    }
}

/// More than a frame uses of one kernel. Each change to the effects makes another.
const MOST_VARIANTS: usize = 16;

/// The format that a kernel paints, or `None` if it computes.
pub type Target = Option<wgpu::TextureFormat>;

/// By their kernel's label and target, and then by the prelude that it was compiled after.
#[derive(Default)]
pub struct Pipelines(HashMap<(&'static str, Target), HashMap<String, Arc<Pipeline>>>);

impl Pipelines {
    pub(super) fn get(
        &mut self,
        device: &wgpu::Device,
        kernel: &Kernel,
        prelude: &str,
        target: Target,
    ) -> Arc<Pipeline> {
        let variants = self.0.entry((kernel.label, target)).or_default();
        if let Some(known) = variants.get(prelude) {
            return Arc::clone(known);
        }
        if variants.len() == MOST_VARIANTS {
            variants.clear();
        }
        let (device, source, linked) = (device.clone(), kernel.source(prelude), OnceLock::new());
        let pipeline = Arc::new(Pipeline { device, label: kernel.label, source, target, linked });
        #[cfg(not(target_family = "wasm"))]
        {
            // If no thread starts, the first use compiles it, as it does in a browser.
            let pipeline = Arc::clone(&pipeline);
            _ = std::thread::Builder::new().spawn(move || _ = pipeline.linked());
        }
        variants.insert(prelude.into(), Arc::clone(&pipeline));
        pipeline
    }
}

pub(super) struct Pipeline {
    pub device: wgpu::Device,
    pub label: &'static str,
    source: String,
    target: Target,
    linked: OnceLock<Linked>,
}

pub(super) enum Linked {
    Compute(wgpu::ComputePipeline),
    Render(wgpu::RenderPipeline),
}

impl Pipeline {
    /// Waits until it is compiled.
    pub fn linked(&self) -> &Linked {
        self.linked.get_or_init(|| {
            let (device, label) = (&self.device, Some(self.label));
            let source = wgpu::ShaderSource::Wgsl(self.source.as_str().into());
            let module =
                &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
            match self.target {
                Some(format) => Linked::Render(strip_pipeline(device, self.label, module, format)),
                None => Linked::Compute(device.create_compute_pipeline(
                    &wgpu::ComputePipelineDescriptor {
                        label,
                        layout: None,
                        module,
                        entry_point: None,
                        compilation_options: Default::default(),
                        cache: None,
                    },
                )),
            }
        })
    }

    pub fn layout(&self) -> wgpu::BindGroupLayout {
        match self.linked() {
            Linked::Compute(pipeline) => pipeline.get_bind_group_layout(0),
            Linked::Render(pipeline) => pipeline.get_bind_group_layout(0),
        }
    }
}

fn strip_pipeline(
    device: &wgpu::Device,
    label: &str,
    module: &wgpu::ShaderModule,
    format: wgpu::TextureFormat,
) -> wgpu::RenderPipeline {
    let blend = Some(wgpu::BlendState::ALPHA_BLENDING);
    let color = [Some(wgpu::ColorTargetState { blend, ..format.into() })];
    let depth_stencil = format.has_depth_aspect().then(|| wgpu::DepthStencilState {
        format,
        depth_write_enabled: Some(true),
        depth_compare: Some(wgpu::CompareFunction::Always),
        stencil: Default::default(),
        bias: Default::default(),
    });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(label),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: if depth_stencil.is_some() { &[] } else { &color },
        }),
        depth_stencil,
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
