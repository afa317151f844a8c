//! A host that rasterises in world space, with what the renderer lacks: viewports, MSAA and glass.

use glam::{DMat4, Mat4, Vec3};
use sciara::{Camera, DepthOrder, Light, MeshData, Settings, Shadows, ViewId};
use sciara_scene::{Lens, Mesh};
use wgpu::{TextureFormat, TextureUsages};

use crate::host::{DEPTH_USAGE, texture};
use crate::rig::*;

const DEPTH: TextureFormat = TextureFormat::Depth32Float;
const COLOR: TextureFormat = TextureFormat::R8Unorm;

#[derive(Clone, Copy)]
pub struct Viewport {
    pub view: ViewId,
    pub camera: Camera,
    /// The index of the light that it shows.
    pub light: u32,
}

pub struct Painter {
    pub shadows: Shadows,
    /// Surfaces that cast nothing, and are in no depth buffer.
    pub glass: Vec<Mesh>,
    opaque: Vec<Mesh>,
    samples: u32,
    prepass: wgpu::RenderPipeline,
    forward: wgpu::RenderPipeline,
}

impl Painter {
    /// With a rig's meshes where they are, and its lights. `entry` is in `surface.wgsl`.
    pub fn new(rig: &Rig, samples: u32, entry: &str) -> Self {
        Self::with(rig, samples, entry, Settings::default())
    }

    pub fn with(rig: &Rig, samples: u32, entry: &str, settings: Settings) -> Self {
        let (device, opaque) = (&GPU.device, rig.scene.meshes.clone());
        let mut shadows = Shadows::new(device, settings).unwrap();
        for mesh in &opaque {
            let mesh = shadows.add_mesh(&MeshData::new(&mesh.positions, &mesh.indices)).unwrap();
            shadows.add_caster(mesh, DMat4::IDENTITY.to_cols_array_2d()).unwrap();
        }
        let suns = rig.shot.suns.iter().map(|sun| Light::sun(sun.towards.into()));
        let lamps = rig.shot.lamps.iter().map(|lamp| {
            let point = sciara::Lamp::point(lamp.position.into());
            point.with_range(lamp.range).with_radius(lamp.radius).into()
        });
        for light in suns.chain(lamps) {
            shadows.add_light(light).unwrap();
        }

        let source =
            wgpu::ShaderSource::Wgsl((shadows.wgsl(0) + include_str!("surface.wgsl")).into());
        let module =
            &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(shadows.bind_group_layout())],
            ..Default::default()
        });
        let vertices = wgpu::VertexBufferLayout {
            array_stride: size_of::<[f32; 10]>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x3, 2 => Float32x3],
        };
        let [prepass, forward] = [false, true].map(|shades| {
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: None,
                layout: shades.then_some(&layout),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    buffers: &[Some(vertices.clone())],
                },
                primitive: Default::default(),
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: DEPTH,
                    depth_write_enabled: Some(!shades),
                    depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
                fragment: shades.then_some(wgpu::FragmentState {
                    module,
                    entry_point: Some(entry),
                    compilation_options: Default::default(),
                    targets: &[Some(COLOR.into())],
                }),
                multiview_mask: None,
                cache: None,
            })
        });
        Self { shadows, glass: Vec::new(), opaque, samples, prepass, forward }
    }

    /// A new view through a rig's camera.
    pub fn viewport(&mut self, rig: &Rig, light: u32) -> Viewport {
        let (sciara_scene::Camera { eye, world_from_view, lens, near, .. }, size) =
            (rig.shot.camera, rig.shot.size);
        let Lens::Perspective { fov_radians } = lens else { panic!("it has only perspective") };
        let projection = glam::camera::rh::proj::directx::perspective_infinite_reverse(
            fov_radians as f32,
            size[0] as f32 / size[1] as f32,
            near as f32,
        );
        let pose = DMat4::from_mat3_translation(world_from_view, eye).to_cols_array_2d();
        let camera = Camera::new(pose, projection.to_cols_array_2d(), DepthOrder::Reversed, size);
        Viewport { view: self.shadows.add_view(), camera, light }
    }

    /// Each viewport's visibility, drawn into one target in one submission. The sky is lit.
    pub fn paint(&mut self, viewports: &[Viewport]) -> Vec<Vec<f32>> {
        let end = |axis: usize| {
            viewports.iter().map(move |it| it.camera.corner[axis] + it.camera.size[axis])
        };
        let size = [0, 1].map(|axis| end(axis).max().unwrap());
        let depth = texture(size, self.samples, DEPTH, DEPTH_USAGE);
        let picture =
            texture(size, 1, COLOR, TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC);
        let samples = (self.samples > 1)
            .then(|| texture(size, self.samples, COLOR, TextureUsages::RENDER_ATTACHMENT));

        let mut encoder = GPU.device.create_command_encoder(&Default::default());
        self.pass(&mut encoder, viewports, &depth, None);
        for Viewport { view, camera, .. } in viewports {
            self.shadows.render(&GPU.queue, &mut encoder, *view, camera, Some(&depth)).unwrap();
        }
        let color = wgpu::RenderPassColorAttachment {
            view: samples.as_ref().unwrap_or(&picture),
            depth_slice: None,
            resolve_target: samples.as_ref().and(Some(&picture)),
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::WHITE),
                ..Default::default()
            },
        };
        self.pass(&mut encoder, viewports, &depth, Some(color));
        GPU.queue.submit([encoder.finish()]);

        let levels = GPU.read_pixels::<u8>(picture.texture()).unwrap();
        let cut_out = |Viewport { camera, .. }: &Viewport| {
            let [left, top] = camera.corner;
            let level = |[x, y]: [u32; 2]| levels[((top + y) * size[0] + left + x) as usize];
            pixels(camera.size).map(|pixel| f32::from(level(pixel)) / 255.0).collect()
        };
        viewports.iter().map(cut_out).collect()
    }

    /// With no colour, it is the depth prepass.
    fn pass(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        viewports: &[Viewport],
        depth: &wgpu::TextureView,
        color: Option<wgpu::RenderPassColorAttachment>,
    ) {
        let shades = color.is_some();
        let load = if shades { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(0.0) };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &Vec::from_iter(color.map(Some)),
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops: Some(wgpu::Operations { load, store: wgpu::StoreOp::Store }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(if shades { &self.forward } else { &self.prepass });
        for &Viewport { view, camera, light } in viewports {
            let [[x, y], [width, height]] =
                [camera.corner, camera.size].map(|it| it.map(|it| it as f32));
            pass.set_viewport(x, y, width, height, 0.0, 1.0);
            if shades {
                pass.set_bind_group(0, self.shadows.bind_group(view).unwrap(), &[]);
            }
            for mesh in self.opaque.iter().chain(self.glass.iter().filter(|_| shades)) {
                let buffer = GPU.filled(&vertices(mesh, &camera), wgpu::BufferUsages::VERTEX);
                pass.set_vertex_buffer(0, buffer.slice(..));
                pass.draw(0..mesh.indices.len() as u32, light..light + 1);
            }
        }
    }
}

/// Each corner's clip position, position and normal.
fn vertices(mesh: &Mesh, camera: &Camera) -> Vec<f32> {
    let clip_from_world = Mat4::from_cols_array_2d(&camera.clip_from_view).as_dmat4()
        * DMat4::from_cols_array_2d(&camera.world_from_view).inverse();
    let vertex = |&index: &u32| {
        let (position, normal) = (mesh.positions[index as usize], mesh.normals[index as usize]);
        let clip = clip_from_world * Vec3::from(position).as_dvec3().extend(1.0);
        clip.as_vec4().to_array().into_iter().chain(position).chain(normal)
    };
    mesh.indices.iter().flat_map(vertex).collect()
}
