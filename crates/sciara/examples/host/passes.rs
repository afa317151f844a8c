//! Pipelines, and the passes that draw with them.

use super::Host;
use super::wgpu::{self, LoadOp, StoreOp};

const SKY: wgpu::Color = wgpu::Color { r: 0.4, g: 0.6, b: 0.9, a: 1.0 };

/// What a pass draws.
#[derive(Clone, Copy, PartialEq)]
pub enum Covers {
    /// The boxes, into a cleared depth buffer.
    Scene,
    /// The boxes, where they are in the depth buffer already.
    SceneAgain,
    /// Every pixel.
    Screen,
}

/// A pipeline, and the colour textures that it draws into.
pub struct Pass<'a> {
    host: &'a Host,
    covers: Covers,
    targets: Vec<wgpu::TextureView>,
    pipeline: wgpu::RenderPipeline,
}

impl Host {
    pub fn depth_prepass(&self) -> Pass<'_> {
        self.pass(Covers::Scene, "", &[], &[])
    }

    /// Its shader is `scene.wgsl` and then `wgsl`, which has one fragment entry point if there are
    /// `targets`. `layouts` are those of groups 1 and up.
    pub fn pass(
        &self,
        covers: Covers,
        wgsl: &str,
        layouts: &[&wgpu::BindGroupLayout],
        targets: &[&wgpu::TextureView],
    ) -> Pass<'_> {
        let (device, is_scene) = (&self.device, covers != Covers::Screen);
        let source = wgpu::ShaderSource::Wgsl([include_str!("scene.wgsl"), wgsl].concat().into());
        let module =
            &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let bind_group_layouts =
            &Vec::from_iter([&self.frame.layout].iter().chain(layouts).copied().map(Some));
        let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() };
        let attributes =
            [wgpu::vertex_attr_array![0 => Float32x3], wgpu::vertex_attr_array![1 => Float32x3]];
        let buffers = attributes.each_ref().map(|attributes| {
            Some(wgpu::VertexBufferLayout {
                array_stride: 12,
                step_mode: Default::default(),
                attributes,
            })
        });

        let formats = Vec::from_iter(targets.iter().map(|it| Some(it.texture().format().into())));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(if is_scene { "place" } else { "cover" }),
                compilation_options: Default::default(),
                buffers: if is_scene { &buffers } else { &[] },
            },
            fragment: (!targets.is_empty()).then(|| wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &formats,
            }),
            depth_stencil: is_scene.then(|| wgpu::DepthStencilState {
                format: self.depth.texture().format(),
                depth_write_enabled: Some(covers == Covers::Scene),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            primitive: Default::default(),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Pass { host: self, covers, targets: targets.iter().copied().cloned().collect(), pipeline }
    }
}

impl Pass<'_> {
    /// Clears the targets to the sky, and draws. `groups` are bound from 1 up.
    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder, groups: &[&wgpu::BindGroup]) {
        let (host, store) = (self.host, StoreOp::Store);
        let colors = Vec::from_iter(self.targets.iter().map(|view| {
            let ops = wgpu::Operations { load: LoadOp::Clear(SKY), store };
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            })
        }));
        let load = if self.covers == Covers::Scene { LoadOp::Clear(0.0) } else { LoadOp::Load };
        let depth = wgpu::RenderPassDepthStencilAttachment {
            view: &host.depth,
            depth_ops: Some(wgpu::Operations { load, store }),
            stencil_ops: None,
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &colors,
            depth_stencil_attachment: (self.covers != Covers::Screen).then_some(depth),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        for (index, &group) in (0..).zip([&host.frame.bindings].iter().chain(groups)) {
            pass.set_bind_group(index, group, &[]);
        }
        if self.covers == Covers::Screen {
            return pass.draw(0..3, 0..1);
        }
        pass.set_vertex_buffer(0, host.vertices[0].slice(..));
        pass.set_vertex_buffer(1, host.vertices[1].slice(..));
        pass.set_index_buffer(host.index_buffer.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..host.indices.len() as u32, 0, 0..1);
    }
}
