//! The plain wgpu renderer that the examples add shadows to. Nothing here knows about them.

use glam::camera::rh::{proj::directx::perspective, view::look_at_mat4};
use glam::{BVec3, Mat4, Vec3};
use image::RgbaImage;
use wgpu::util::DeviceExt;
use wgpu::{BufferUsages, CompareFunction, LoadOp, StoreOp, TextureFormat, TextureUsages};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A row is a multiple of 256 bytes, as a copy from a texture needs.
pub const SIZE: [u32; 2] = [960, 540];
const COLOR_FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
const SKY: wgpu::Color = wgpu::Color { r: 0.4, g: 0.6, b: 0.9, a: 1.0 };
pub const TOWARDS_SUN: Vec3 = Vec3::new(-1.0, 0.8, -0.3);

/// Each box's low corner, high corner and colour. The first is the ground.
const BOXES: [[[f32; 3]; 3]; 5] = [
    [[-9.0, -0.5, -6.0], [9.0, 0.0, 6.0], [0.7, 0.7, 0.7]],
    [[-4.0, 0.0, -1.0], [-2.0, 2.0, 1.0], [0.8, 0.2, 0.1]],
    [[-2.0, 0.0, -4.0], [-1.0, 5.0, -3.0], [0.1, 0.3, 0.8]],
    [[2.0, 1.5, 0.0], [4.0, 1.7, 2.0], [0.9, 0.6, 0.1]],
    [[-5.0, 0.0, 2.5], [-4.9, 5.0, 2.6], [0.2, 0.2, 0.2]],
];

/// `Frame` in `forward.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Frame {
    clip_from_world: Mat4,
    towards_sun: Vec3,
    sun_index: u32,
}

pub struct Host {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub positions: Vec<[f32; 3]>,
    pub indices: Vec<u32>,
    /// The positions that are drawn, and the colours.
    pub vertices: [wgpu::Buffer; 2],
    pub depth: wgpu::TextureView,
    index_buffer: wgpu::Buffer,
    color: wgpu::TextureView,
}

/// A depth prepass and a forward pass.
pub struct Passes<'a> {
    host: &'a Host,
    pipelines: [wgpu::RenderPipeline; 2],
    frame: wgpu::BindGroup,
}

impl Host {
    pub fn new() -> Result<Self> {
        let adapter =
            pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let (positions, colors, indices) = geometry();
        let usage = BufferUsages::VERTEX | BufferUsages::STORAGE;
        Ok(Self {
            vertices: [&positions, &colors].map(|values| buffer(&device, values, usage)),
            index_buffer: buffer(&device, &indices, BufferUsages::INDEX),
            depth: target(&device, DEPTH_FORMAT, TextureUsages::TEXTURE_BINDING),
            color: target(&device, COLOR_FORMAT, TextureUsages::COPY_SRC),
            device,
            queue,
            positions,
            indices,
        })
    }

    /// Its shader is `forward.wgsl` and then `more_wgsl`, whose bindings are in group 1.
    pub fn passes(
        &self,
        more_wgsl: &str,
        group_1: &wgpu::BindGroupLayout,
        sun_index: u32,
    ) -> Passes<'_> {
        let (device, (view_from_world, clip_from_view)) = (&self.device, matrices());
        let source =
            wgpu::ShaderSource::Wgsl([include_str!("../forward.wgsl"), more_wgsl].concat().into());
        let shader =
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let layout = &uniform_layout(device);
        let pipelines = [
            pipeline(device, &shader, &[Some(layout)], None),
            pipeline(device, &shader, &[Some(layout), Some(group_1)], Some("shade")),
        ];
        let (clip_from_world, towards_sun) =
            (clip_from_view * view_from_world, TOWARDS_SUN.normalize());
        let frame = buffer(
            device,
            &[Frame { clip_from_world, towards_sun, sun_index }],
            BufferUsages::UNIFORM,
        );
        let entries = &[wgpu::BindGroupEntry { binding: 0, resource: frame.as_entire_binding() }];
        let frame =
            device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });
        Passes { host: self, pipelines, frame }
    }

    /// Submits a frame, and waits for its picture.
    pub fn finish(&self, mut encoder: wgpu::CommandEncoder) -> Result<RgbaImage> {
        let (mut picture, color) = (RgbaImage::new(SIZE[0], SIZE[1]), self.color.texture());
        let buffer =
            &buffer(&self.device, &picture, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE[0]), ..Default::default() };
        let copy = wgpu::TexelCopyBufferInfo { buffer, layout };
        encoder.copy_texture_to_buffer(color.as_image_copy(), copy, color.size());
        encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, .., drop);
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        picture.copy_from_slice(&buffer.get_mapped_range(..)?);
        Ok(picture)
    }
}

impl Passes<'_> {
    pub fn depth(&self, encoder: &mut wgpu::CommandEncoder) {
        self.draw(
            begin_pass(encoder, None, &self.host.depth, LoadOp::Clear(1.0)),
            &self.pipelines[0],
        );
    }

    pub fn forward(&self, encoder: &mut wgpu::CommandEncoder, group_1: &wgpu::BindGroup) {
        let mut pass = begin_pass(encoder, Some(&self.host.color), &self.host.depth, LoadOp::Load);
        pass.set_bind_group(1, group_1, &[]);
        self.draw(pass, &self.pipelines[1]);
    }

    fn draw(&self, mut pass: wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.frame, &[]);
        pass.set_vertex_buffer(0, self.host.vertices[0].slice(..));
        pass.set_vertex_buffer(1, self.host.vertices[1].slice(..));
        pass.set_index_buffer(self.host.index_buffer.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..self.host.indices.len() as u32, 0, 0..1);
    }
}

/// The positions, colours and indices of all the boxes.
fn geometry() -> (Vec<[f32; 3]>, Vec<[f32; 3]>, Vec<u32>) {
    const FACES: [[u32; 4]; 6] =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let (mut positions, mut colors, mut indices) = (Vec::new(), Vec::new(), Vec::new());
    for [low, high, color] in BOXES {
        let first = positions.len() as u32;
        for corner in 0..8 {
            let is_high = BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
            positions.push(Vec3::select(is_high, high.into(), low.into()).into());
            colors.push(color);
        }
        for [a, b, c, d] in FACES {
            indices.extend([a, b, c, a, c, d].map(|corner| first + corner));
        }
    }
    (positions, colors, indices)
}

/// `view_from_world` and `clip_from_view`.
pub fn matrices() -> (Mat4, Mat4) {
    let view_from_world = look_at_mat4(Vec3::new(-5.0, 7.0, 13.0), Vec3::Y, Vec3::Y);
    (view_from_world, perspective(0.7, SIZE[0] as f32 / SIZE[1] as f32, 0.5, 100.0))
}

fn uniform_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let ty = wgpu::BufferBindingType::Uniform;
    let ty = wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entries = &[wgpu::BindGroupLayoutEntry { binding: 0, visibility, ty, count: None }];
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
}

/// With no `fragment` entry point, it draws only depth.
fn pipeline(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    bind_group_layouts: &[Option<&wgpu::BindGroupLayout>],
    fragment: Option<&str>,
) -> wgpu::RenderPipeline {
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
    let targets = [Some(COLOR_FORMAT.into())];
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: fragment,
        layout: Some(&device.create_pipeline_layout(&layout)),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("place"),
            compilation_options: Default::default(),
            buffers: &buffers,
        },
        fragment: fragment.map(|_| wgpu::FragmentState {
            module,
            entry_point: fragment,
            compilation_options: Default::default(),
            targets: &targets,
        }),
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(fragment.is_none()),
            depth_compare: Some(CompareFunction::LessEqual),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        primitive: Default::default(),
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

pub fn buffer(
    device: &wgpu::Device,
    values: &[impl bytemuck::Pod],
    usage: BufferUsages,
) -> wgpu::Buffer {
    let contents = bytemuck::cast_slice(values);
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
}

fn target(device: &wgpu::Device, format: TextureFormat, usage: TextureUsages) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SIZE[0], height: SIZE[1], depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color: Option<&wgpu::TextureView>,
    depth: &wgpu::TextureView,
    load_depth: LoadOp<f32>,
) -> wgpu::RenderPass<'a> {
    let color = color.map(|view| {
        let ops = wgpu::Operations { load: LoadOp::Clear(SKY), store: StoreOp::Store };
        Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
    });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: color.as_slice(),
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depth,
            depth_ops: Some(wgpu::Operations { load: load_depth, store: StoreOp::Store }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

/// How red a picture is at a point of the ground.
#[cfg(test)]
pub fn red_at(picture: &RgbaImage, x: f32, z: f32) -> u8 {
    let (view_from_world, clip_from_view) = matrices();
    let clip = (clip_from_view * view_from_world).project_point3(Vec3::new(x, 0.0, z));
    let [across, down] = [1.0 + clip.x, 1.0 - clip.y].map(|twice| twice / 2.0);
    picture[((across * SIZE[0] as f32) as u32, (down * SIZE[1] as f32) as u32)][0]
}
