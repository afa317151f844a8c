//! The plain wgpu renderer that the examples add shadows to. Nothing here knows about them.

#![allow(dead_code, reason = "each example uses only a part")]

mod passes;
pub mod scene;

use image::RgbaImage;
// In a project of your own, this is your dependency on wgpu.
pub use sciara::wgpu;
use wgpu::util::DeviceExt;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

pub use passes::Covers;
use scene::{Block, SIZE};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub struct Host {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub positions: Vec<[f32; 3]>,
    pub indices: Vec<u32>,
    /// The positions that are drawn, and the colours.
    pub vertices: [wgpu::Buffer; 2],
    pub depth: wgpu::TextureView,
    pub color: wgpu::TextureView,
    index_buffer: wgpu::Buffer,
    /// Group 0 of every pipeline: `Frame` in `scene.wgsl`.
    frame: Group,
}

pub struct Group {
    pub layout: wgpu::BindGroupLayout,
    pub bindings: wgpu::BindGroup,
}

impl Host {
    pub fn new(blocks: &[Block]) -> Result<Self> {
        let adapter =
            pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let (positions, colors, indices) = scene::geometry(blocks);
        let usage = BufferUsages::VERTEX | BufferUsages::STORAGE;
        Ok(Self {
            vertices: [&positions, &colors].map(|values| buffer(&device, values, usage)),
            index_buffer: buffer(&device, &indices, BufferUsages::INDEX),
            depth: target(&device, TextureFormat::Depth32Float),
            color: target(&device, TextureFormat::Rgba8UnormSrgb),
            frame: frame(&device),
            device,
            queue,
            positions,
            indices,
        })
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

/// Writes a picture to the path on the command line, or else to `usual_path`.
pub fn save(picture: &RgbaImage, usual_path: &str) -> Result<()> {
    let path = std::env::args().nth(1).unwrap_or(usual_path.into());
    picture.save(&path)?;
    println!("wrote {path}");
    Ok(())
}

fn frame(device: &wgpu::Device) -> Group {
    let [x, y, z, w] = (scene::clip_from_view() * scene::view_from_world()).to_cols_array_2d();
    let [eye, sun] = [scene::EYE, scene::TOWARDS_SUN.normalize()].map(|it| it.extend(0.0).into());
    let frame = buffer(device, &[x, y, z, w, eye, sun], BufferUsages::UNIFORM);
    let ty = wgpu::BufferBindingType::Uniform;
    let ty = wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    group(device, &[(ty, frame.as_entire_binding())])
}

/// Binds some resources, numbered from 0.
pub fn group(
    device: &wgpu::Device,
    resources: &[(wgpu::BindingType, wgpu::BindingResource)],
) -> Group {
    let (label, visibility) = (None, wgpu::ShaderStages::VERTEX_FRAGMENT);
    let entries = (0..).zip(resources.iter().cloned()).map(|(binding, (ty, resource))| {
        let kind = wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        (kind, wgpu::BindGroupEntry { binding, resource })
    });
    let (kinds, entries): (Vec<_>, Vec<_>) = entries.unzip();
    let layout = device
        .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries: &kinds });
    let descriptor = wgpu::BindGroupDescriptor { label, layout: &layout, entries: &entries };
    Group { bindings: device.create_bind_group(&descriptor), layout }
}

/// An entry for [`group`]: a 2D texture of floats, or a 2D array of whole numbers.
pub fn texture(view: &wgpu::TextureView) -> (wgpu::BindingType, wgpu::BindingResource<'_>) {
    let (sample_type, view_dimension) = match view.texture().format() {
        TextureFormat::R32Uint => {
            (wgpu::TextureSampleType::Uint, wgpu::TextureViewDimension::D2Array)
        }
        _ => (wgpu::TextureSampleType::Float { filterable: false }, wgpu::TextureViewDimension::D2),
    };
    let ty = wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false };
    (ty, wgpu::BindingResource::TextureView(view))
}

pub fn buffer(
    device: &wgpu::Device,
    values: &[impl bytemuck::Pod],
    usage: BufferUsages,
) -> wgpu::Buffer {
    let contents = bytemuck::cast_slice(values);
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
}

/// A texture of the picture's size, to draw into and to read.
pub fn target(device: &wgpu::Device, format: TextureFormat) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SIZE[0], height: SIZE[1], depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC,
        view_formats: &[],
        #[cfg(feature = "wgpu-31")]
        texture_binding_view_dimension: None,
    });
    texture.create_view(&Default::default())
}
