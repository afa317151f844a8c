//! The few textures that the library owns.

use crate::wgpu_version::plain_texture;

/// A 2D array texture that shaders can read, and that can be copied.
pub struct Layers {
    /// All of it.
    pub view: wgpu::TextureView,
}

impl Layers {
    /// It has `size[2]` layers, and can be put to `usage` as well.
    pub fn new(
        device: &wgpu::Device,
        label: &str,
        [width, height, depth_or_array_layers]: [u32; 3],
        mip_level_count: u32,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> Self {
        let size = wgpu::Extent3d { width, height, depth_or_array_layers };
        let usage = usage | wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_SRC;
        let texture =
            device.create_texture(&plain_texture(label, size, mip_level_count, format, usage));
        Self { view: texture.create_view(&as_array()) }
    }

    /// One layer, as a plain 2D texture.
    pub fn layer(&self, base_array_layer: u32) -> wgpu::TextureView {
        self.view.texture().create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2),
            base_array_layer,
            array_layer_count: Some(1),
            ..Default::default()
        })
    }

    /// One mip level of every layer.
    pub fn mip(&self, base_mip_level: u32) -> wgpu::TextureView {
        let mip_level_count = Some(1);
        let descriptor =
            wgpu::TextureViewDescriptor { base_mip_level, mip_level_count, ..as_array() };
        self.view.texture().create_view(&descriptor)
    }

    pub fn size(&self) -> [u32; 3] {
        let texture = self.view.texture();
        [texture.width(), texture.height(), texture.depth_or_array_layers()]
    }

    pub fn bytes(&self) -> u64 {
        let texture = self.view.texture();
        let mip = |level| texture.size().mip_level_size(level, texture.dimension());
        let bytes = |level| texture.format().theoretical_memory_footprint(mip(level));
        (0..texture.mip_level_count()).map(bytes).sum()
    }
}

fn as_array() -> wgpu::TextureViewDescriptor<'static> {
    let dimension = Some(wgpu::TextureViewDimension::D2Array);
    wgpu::TextureViewDescriptor { dimension, ..Default::default() }
}

/// A sampler of this type that wraps round. A comparison passes where the reference is no lower.
pub fn repeating_sampler(device: &wgpu::Device, ty: wgpu::SamplerBindingType) -> wgpu::Sampler {
    let (filter, mipmap_filter) = match ty {
        wgpu::SamplerBindingType::NonFiltering => Default::default(),
        _ => (wgpu::FilterMode::Linear, wgpu::MipmapFilterMode::Linear),
    };
    let compares = ty == wgpu::SamplerBindingType::Comparison;
    device.create_sampler(&wgpu::SamplerDescriptor {
        label: Some("sciara"),
        address_mode_u: wgpu::AddressMode::Repeat,
        address_mode_v: wgpu::AddressMode::Repeat,
        mag_filter: filter,
        min_filter: filter,
        mipmap_filter,
        compare: compares.then_some(wgpu::CompareFunction::GreaterEqual),
        ..Default::default()
    })
}
