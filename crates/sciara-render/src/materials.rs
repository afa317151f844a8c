//! Materials and their textures on the GPU.

use std::collections::HashMap;

use image::imageops::thumbnail;
use image::{Rgba, RgbaImage};
use sciara_scene::{AlphaMode, Mesh, Role, Scene, Texture, Wrap};
use wgpu::TextureFormat::{Rgba8Unorm, Rgba8UnormSrgb};
use wgpu::util::DeviceExt;

use crate::Gpu;
use crate::gpu::{UNIFORM, texture_2d};

pub fn layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    let texture = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    gpu.layout(&[
        UNIFORM,
        texture,
        texture,
        wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
    ])
}

/// Makes a bind group for each material, sharing textures and samplers between them.
pub struct Materials<'a> {
    gpu: &'a Gpu,
    scene: &'a Scene,
    layout: &'a wgpu::BindGroupLayout,
    textures: HashMap<(Option<usize>, wgpu::TextureFormat), wgpu::TextureView>,
    samplers: HashMap<[Wrap; 2], wgpu::Sampler>,
}

impl<'a> Materials<'a> {
    pub fn new(gpu: &'a Gpu, scene: &'a Scene, layout: &'a wgpu::BindGroupLayout) -> Self {
        Self { gpu, scene, layout, textures: HashMap::new(), samplers: HashMap::new() }
    }

    pub fn bind(&mut self, Mesh { material, role, .. }: &Mesh) -> wgpu::BindGroup {
        let blends = f32::from(material.alpha == AlphaMode::Blend);
        let cutoff = material.alpha.cutoff().unwrap_or(0.0);
        // `Material` in `surface.wgsl`.
        let factors =
            [material.base_color, [material.metallic, material.roughness, cutoff, blends]];
        let roles =
            [Role::Window, Role::Bulb, Role::Water, Role::Solid].map(|it| f32::from(it == *role));
        let factors =
            self.gpu.filled(&[&factors[..], &[roles]].concat(), wgpu::BufferUsages::UNIFORM);
        let color = self.texture(material.base_color_texture, Rgba8UnormSrgb);
        let metallic_roughness = self.texture(material.metallic_roughness_texture, Rgba8Unorm);

        let wrap = material
            .base_color_texture
            .or(material.metallic_roughness_texture)
            .map(|used| used.wrap);
        let sampler = self.samplers.entry(wrap.unwrap_or_default()).or_insert_with_key(|wrap| {
            self.gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: address_mode(wrap[0]),
                address_mode_v: address_mode(wrap[1]),
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            })
        });
        use wgpu::BindingResource::{Sampler, TextureView};
        let resources = [
            factors.as_entire_binding(),
            TextureView(&color),
            TextureView(&metallic_roughness),
            Sampler(sampler),
        ];
        self.gpu.bind(self.layout, resources)
    }

    /// With mipmaps; white where there is none.
    fn texture(
        &mut self,
        texture: Option<Texture>,
        format: wgpu::TextureFormat,
    ) -> wgpu::TextureView {
        let (Gpu { device, queue, .. }, index) = (self.gpu, texture.map(|texture| texture.image));
        let upload = || {
            let white = RgbaImage::from_pixel(1, 1, Rgba([u8::MAX; 4]));
            let full = index.map_or(white, |index| self.scene.images[index].clone());
            let halve = |level: &RgbaImage| {
                let (width, height) = level.dimensions();
                (width.max(height) > 1)
                    .then(|| thumbnail(level, (width / 2).max(1), (height / 2).max(1)))
            };
            let fits = |level: &RgbaImage| {
                level.width().max(level.height()) <= device.limits().max_texture_dimension_2d
            };
            let levels: Vec<_> = std::iter::successors(Some(full), halve).filter(fits).collect();
            let usage = wgpu::TextureUsages::TEXTURE_BINDING;
            let descriptor =
                texture_2d(levels[0].dimensions().into(), levels.len() as u32, format, usage);
            let bytes = levels.into_iter().map(RgbaImage::into_raw).collect::<Vec<_>>().concat();
            let texture =
                device.create_texture_with_data(queue, &descriptor, Default::default(), &bytes);
            texture.create_view(&Default::default())
        };
        self.textures.entry((index, format)).or_insert_with(upload).clone()
    }
}

pub fn address_mode(wrap: Wrap) -> wgpu::AddressMode {
    match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
    }
}
