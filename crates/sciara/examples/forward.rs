//! Adds Sciara to a plain wgpu renderer: a depth prepass, then a forward pass, into a PNG file.
//!
//!     cargo run --release -p sciara --example forward -- forward.png
//!
//! The five steps that add shadows are marked `SCIARA`, here and in `forward.wgsl`.

use glam::camera::rh::{proj::directx::perspective, view::look_at_mat4};
use glam::{BVec3, DMat4, Mat4, Vec3};
use image::RgbaImage;
use sciara::{Camera, DepthOrder, Light, MeshData, Settings, Shadows};
use wgpu::util::DeviceExt;
use wgpu::{BufferUsages, CompareFunction, LoadOp, StoreOp, TextureFormat, TextureUsages};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A row is a multiple of 256 bytes, as a copy from a texture needs.
const SIZE: [u32; 2] = [960, 540];
const COLOR_FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
const SKY: wgpu::Color = wgpu::Color { r: 0.4, g: 0.6, b: 0.9, a: 1.0 };
const TOWARDS_SUN: Vec3 = Vec3::new(-1.0, 0.8, -0.3);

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

fn main() -> Result<()> {
    let path = std::env::args().nth(1).unwrap_or("forward.png".into());
    render()?.save(&path)?;
    println!("wrote {path}");
    Ok(())
}

fn render() -> Result<RgbaImage> {
    let adapter =
        pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let (positions, colors, indices) = geometry();
    let (view_from_world, clip_from_view) = matrices();

    // SCIARA 1: say what casts shadows and what shines, and add a view for the camera.
    let mut shadows = Shadows::new(&device, Settings::default())?;
    let mesh = shadows.add_mesh(&MeshData::new(&positions, &indices))?;
    shadows.add_caster(mesh, DMat4::IDENTITY.to_cols_array_2d())?;
    let sun = shadows.add_light(Light::sun(TOWARDS_SUN.as_dvec3().into()))?;
    let view = shadows.add_view();

    // SCIARA 2: join its WGSL to yours, and give it a bind group: here, group 1.
    let source = format!("{}{}", include_str!("forward.wgsl"), shadows.wgsl(1));
    let frame_layout = uniform_layout(&device);
    let forward_layouts = [Some(&frame_layout), Some(shadows.bind_group_layout())];

    let source = wgpu::ShaderSource::Wgsl(source.into());
    let shader = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let prepass = pipeline(&device, &shader, &[Some(&frame_layout)], None);
    let forward = pipeline(&device, &shader, &forward_layouts, Some("shade"));

    let frame = Frame {
        clip_from_world: clip_from_view * view_from_world,
        towards_sun: TOWARDS_SUN.normalize(),
        sun_index: sun.index(),
    };
    let frame = buffer(&device, &[frame], BufferUsages::UNIFORM);
    let frame = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &frame_layout,
        entries: &[wgpu::BindGroupEntry { binding: 0, resource: frame.as_entire_binding() }],
    });
    let vertices = [positions, colors].map(|values| buffer(&device, &values, BufferUsages::VERTEX));
    let index_buffer = buffer(&device, &indices, BufferUsages::INDEX);
    let draw = |mut pass: wgpu::RenderPass, pipeline| {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &frame, &[]);
        pass.set_vertex_buffer(0, vertices[0].slice(..));
        pass.set_vertex_buffer(1, vertices[1].slice(..));
        pass.set_index_buffer(index_buffer.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..indices.len() as u32, 0, 0..1);
    };
    let color = target(&device, COLOR_FORMAT, TextureUsages::COPY_SRC);
    // Sciara reads the depth, so it must be bindable.
    let depth = target(&device, DEPTH_FORMAT, TextureUsages::TEXTURE_BINDING);

    // A renderer with a window does the rest every frame.
    let mut encoder = device.create_command_encoder(&Default::default());
    draw(begin_pass(&mut encoder, None, &depth, LoadOp::Clear(1.0)), &prepass);

    // SCIARA 3: after the depth prepass, bring the shadows up to date.
    let world_from_view = view_from_world.as_dmat4().inverse().to_cols_array_2d();
    let projection = clip_from_view.to_cols_array_2d();
    let camera = Camera::new(world_from_view, projection, DepthOrder::Standard, SIZE);
    shadows.render(&queue, &mut encoder, view, &camera, Some(&depth))?;

    let mut pass = begin_pass(&mut encoder, Some(&color), &depth, LoadOp::Load);
    // SCIARA 4: bind them.
    pass.set_bind_group(1, shadows.bind_group(view)?, &[]);
    draw(pass, &forward);
    queue.submit([encoder.finish()]);

    read_back(&device, &queue, color.texture())
}

// Nothing below knows about shadows.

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
fn matrices() -> (Mat4, Mat4) {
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

fn buffer(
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

fn read_back(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    color: &wgpu::Texture,
) -> Result<RgbaImage> {
    let mut picture = RgbaImage::new(SIZE[0], SIZE[1]);
    let buffer = &buffer(device, &picture, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE[0]), ..Default::default() };
    let mut encoder = device.create_command_encoder(&Default::default());
    let copy = wgpu::TexelCopyBufferInfo { buffer, layout };
    encoder.copy_texture_to_buffer(color.as_image_copy(), copy, color.size());
    encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, .., drop);
    queue.submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    picture.copy_from_slice(&buffer.get_mapped_range(..)?);
    Ok(picture)
}

#[test]
fn the_ground_is_dark_behind_the_red_box_and_bright_beside_it() {
    let (picture, (view_from_world, clip_from_view)) = (render().unwrap(), matrices());
    let red_at = |x, z| {
        let clip = (clip_from_view * view_from_world).project_point3(Vec3::new(x, 0.0, z));
        let [across, down] = [1.0 + clip.x, 1.0 - clip.y].map(|twice| twice / 2.0);
        picture[((across * SIZE[0] as f32) as u32, (down * SIZE[1] as f32) as u32)][0]
    };
    // From the first point, the sun's ray meets the box at (−2, 1.2, 0.55).
    let (behind, beside) = (red_at(-0.5, 1.0), red_at(-0.5, 2.8));
    assert!(behind < 90 && beside > 180, "{behind} behind, {beside} beside");
}
