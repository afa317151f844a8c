//! The two render passes: depth alone, then shading where the depth is equal.

use std::collections::HashMap;

use sciara::{DebugView, DepthOrder, ShaderKey, Shadows};
use wgpu::CompareFunction;

use crate::gpu::{STORAGE, UNIFORM};
use crate::meshes::{DrawList, VERTEX_LAYOUTS};
use crate::targets::{DEPTH_FORMAT, Targets};
use crate::{Gpu, Shot, materials};

/// What a frame draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Show {
    /// The lit scene.
    Color,
    /// The same with no shadow work, to time what that adds. It cannot be a view's first frame.
    Unshadowed,
    /// What `sciara_visibility` returns for the shot's shown light; 1 for the background.
    Visibility,
    /// The same where the error metric judges the pixel, and −1 elsewhere.
    Judged,
    /// The lit scene, under one of the library's debug views for the first sun.
    Debug(DebugView),
}

impl Show {
    pub(crate) fn format(self) -> wgpu::TextureFormat {
        match self {
            Self::Color | Self::Unshadowed | Self::Debug(_) => wgpu::TextureFormat::Rgba8UnormSrgb,
            Self::Visibility | Self::Judged => wgpu::TextureFormat::R32Float,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Program {
    Depth { cutout: bool, order: DepthOrder },
    Surface(Show),
    Sky,
    GroundDepth(DepthOrder),
    Ground,
}

/// What both passes draw, and into what.
pub struct Drawing<'a> {
    pub list: &'a DrawList<'a>,
    pub targets: &'a Targets,
    pub frame: &'a wgpu::BindGroup,
    pub order: DepthOrder,
    /// Whether there is a shadow catcher, and no sky.
    pub has_ground: bool,
}

pub struct Passes {
    device: wgpu::Device,
    module: wgpu::ShaderModule,
    pub frame_layout: wgpu::BindGroupLayout,
    pub material_layout: wgpu::BindGroupLayout,
    /// For the ground, which has no material. Mesa 22 misreads a group that follows an empty one.
    no_material: wgpu::BindGroup,
    shadow_layout: wgpu::BindGroupLayout,
    /// The library's, and whether `module` has lamps and weather.
    key: (ShaderKey, [bool; 2]),
    pipelines: HashMap<Program, wgpu::RenderPipeline>,
}

impl Passes {
    pub fn new(gpu: &Gpu, shadows: &Shadows) -> Self {
        let material_layout = materials::layout(gpu);
        Self {
            device: gpu.device.clone(),
            module: shader(&gpu.device, shadows, [false; 2]),
            frame_layout: gpu.layout(&[UNIFORM, STORAGE, STORAGE]),
            no_material: materials::Materials::new(gpu, &Default::default(), &material_layout)
                .bind(&Default::default()),
            material_layout,
            shadow_layout: shadows.bind_group_layout().clone(),
            key: (shadows.shader_key(), [false; 2]),
            pipelines: HashMap::new(),
        }
    }

    /// Drops the pipelines that shade, if new settings, lamps or weather have changed how that is done.
    pub fn follow(&mut self, shadows: &Shadows, shot: &Shot) {
        let has = [!shot.lamps.is_empty(), shot.weather.is_some()];
        if std::mem::replace(&mut self.key, (shadows.shader_key(), has)) != self.key {
            self.module = shader(&self.device, shadows, has);
            self.shadow_layout = shadows.bind_group_layout().clone();
            self.pipelines.retain(|program, _| {
                matches!(program, Program::Depth { .. } | Program::GroundDepth(_))
            });
        }
    }

    /// Does `work`, and meanwhile compiles the pipeline that shades for `show`, if that is new. It takes
    /// about as long as the library's kernels do.
    pub fn compile_during<T>(&mut self, show: Show, work: impl FnOnce() -> T) -> T {
        let program = Program::Surface(show);
        if self.pipelines.contains_key(&program) {
            return work();
        }
        let (pipeline, done) = cfg_select! {
            target_family = "wasm" => (self.compile(program), work()),
            _ => std::thread::scope(|scope| {
                let (compiling, done) = (scope.spawn(|| self.compile(program)), work());
                (compiling.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), done)
            }),
        };
        self.pipelines.insert(program, pipeline);
        done
    }

    pub fn depth(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        drawing: &Drawing,
        timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
    ) {
        let [opaque, cutout] = [false, true]
            .map(|cutout| self.pipeline(Program::Depth { cutout, order: drawing.order }));
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("depth"),
            depth_stencil_attachment: Some(depth_attachment(
                drawing,
                wgpu::LoadOp::Clear(far_depth(drawing.order)),
            )),
            timestamp_writes,
            ..Default::default()
        });
        pass.set_bind_group(0, drawing.frame, &[]);
        drawing.list.draw(&mut pass, [&opaque, &cutout]);
        if drawing.has_ground {
            pass.set_pipeline(&self.pipeline(Program::GroundDepth(drawing.order)));
            pass.draw(0..6, 0..1);
        }
    }

    pub fn shade(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        drawing: &Drawing,
        show: Show,
        shadows: &wgpu::BindGroup,
        timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
    ) {
        let clear = match show {
            Show::Judged => wgpu::Color { r: -1.0, ..wgpu::Color::BLACK },
            _ if drawing.has_ground => wgpu::Color::TRANSPARENT,
            _ => wgpu::Color::WHITE,
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("shade"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: drawing.targets.output_for(show),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(clear),
                    store: wgpu::StoreOp::Store,
                },
            })],
            depth_stencil_attachment: Some(depth_attachment(drawing, wgpu::LoadOp::Load)),
            timestamp_writes,
            ..Default::default()
        });
        pass.set_bind_group(0, drawing.frame, &[]);
        pass.set_bind_group(2, shadows, &[]);
        drawing.list.draw(&mut pass, [&self.pipeline(Program::Surface(show)); 2]);
        if drawing.has_ground {
            pass.set_pipeline(&self.pipeline(Program::Ground));
            pass.set_bind_group(1, &self.no_material, &[]);
            pass.draw(0..6, 0..1);
        } else if show.format() == Show::Color.format() {
            pass.set_pipeline(&self.pipeline(Program::Sky));
            pass.draw(0..3, 0..1);
        }
    }

    fn pipeline(&mut self, program: Program) -> wgpu::RenderPipeline {
        if !self.pipelines.contains_key(&program) {
            self.pipelines.insert(program, self.compile(program));
        }
        self.pipelines[&program].clone()
    }

    fn compile(&self, program: Program) -> wgpu::RenderPipeline {
        let (groups, fragment, show) = match program {
            Program::Depth { cutout, .. } => (2, cutout.then_some("cut_out"), None),
            Program::Surface(show @ (Show::Color | Show::Debug(_))) => {
                (3, Some("color"), Some(show))
            }
            Program::Surface(show @ Show::Unshadowed) => (3, Some("unshadowed"), Some(show)),
            Program::Surface(show @ Show::Visibility) => (3, Some("visibility"), Some(show)),
            Program::Surface(show @ Show::Judged) => (3, Some("judged"), Some(show)),
            Program::Sky => (1, Some("background"), Some(Show::Color)),
            Program::GroundDepth(_) => (1, None, None),
            Program::Ground => (3, Some("catch_shadow"), Some(Show::Color)),
        };
        let (vertex, buffers) = match program {
            Program::Sky => ("cover_screen", &[][..]),
            Program::GroundDepth(_) | Program::Ground => ("place_ground", &[][..]),
            _ => ("place", &VERTEX_LAYOUTS[..]),
        };
        let compare = match program {
            Program::Depth { order, .. } | Program::GroundDepth(order) => match order {
                DepthOrder::Reversed => CompareFunction::Greater,
                DepthOrder::Standard => CompareFunction::Less,
            },
            _ => CompareFunction::Equal,
        };
        let layouts = [&self.frame_layout, &self.material_layout, &self.shadow_layout].map(Some);
        let layout = wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &layouts[..groups],
            ..Default::default()
        };
        let targets: Vec<_> = show.into_iter().map(|show| Some(show.format().into())).collect();
        let module = &self.module;
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: fragment,
            layout: Some(&self.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers,
            },
            fragment: fragment.map(|_| wgpu::FragmentState {
                module,
                entry_point: fragment,
                compilation_options: Default::default(),
                targets: &targets,
            }),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(show.is_none()),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            primitive: Default::default(),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn shader(
    device: &wgpu::Device,
    shadows: &Shadows,
    [has_lamps, has_weather]: [bool; 2],
) -> wgpu::ShaderModule {
    let flags = format!("const HAS_LAMPS = {has_lamps};\nconst HAS_WEATHER = {has_weather};\n");
    let own = [
        include_str!("lamps.wgsl"),
        include_str!("judged.wgsl"),
        include_str!("weather.wgsl"),
        include_str!("normals.wgsl"),
        include_str!("surface.wgsl"),
        include_str!("sky.wgsl"),
        include_str!("shading.wgsl"),
        include_str!("catcher.wgsl"),
    ];
    let source = wgpu::ShaderSource::Wgsl((shadows.wgsl(2) + &flags + &own.concat()).into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
}

pub fn far_depth(order: DepthOrder) -> f32 {
    f32::from(order == DepthOrder::Standard)
}

fn depth_attachment<'a>(
    drawing: &'a Drawing,
    load: wgpu::LoadOp<f32>,
) -> wgpu::RenderPassDepthStencilAttachment<'a> {
    let depth_ops = Some(wgpu::Operations { load, store: wgpu::StoreOp::Store });
    wgpu::RenderPassDepthStencilAttachment {
        view: &drawing.targets.depth,
        depth_ops,
        stencil_ops: None,
    }
}
