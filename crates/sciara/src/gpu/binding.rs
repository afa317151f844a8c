//! What a shader can bind.

use std::ops::Range;

use super::Buffer;

#[derive(Clone, PartialEq)]
pub enum Resource {
    Buffer(wgpu::Buffer),
    /// These bytes of one.
    Part(wgpu::Buffer, Range<u64>),
    Texture(wgpu::TextureView),
    Sampler(wgpu::Sampler),
    Tree(Box<wgpu::Tlas>),
}

/// Something that a kernel can bind.
pub trait Binding {
    fn resource(&self) -> Resource;
}

impl Binding for Resource {
    fn resource(&self) -> Resource {
        self.clone()
    }
}

impl Binding for wgpu::Buffer {
    fn resource(&self) -> Resource {
        Resource::Buffer(self.clone())
    }
}

impl Binding for Buffer {
    fn resource(&self) -> Resource {
        wgpu::Buffer::resource(self)
    }
}

impl Binding for wgpu::TextureView {
    fn resource(&self) -> Resource {
        Resource::Texture(self.clone())
    }
}

impl Binding for wgpu::Sampler {
    fn resource(&self) -> Resource {
        Resource::Sampler(self.clone())
    }
}

impl Binding for wgpu::Tlas {
    fn resource(&self) -> Resource {
        Resource::Tree(Box::new(self.clone()))
    }
}

impl Resource {
    pub fn all(bindings: &[&dyn Binding]) -> Vec<Self> {
        bindings.iter().map(|binding| binding.resource()).collect()
    }

    /// Their bindings count up from 0.
    pub fn group(
        device: &wgpu::Device,
        label: &str,
        layout: &wgpu::BindGroupLayout,
        resources: &[Self],
    ) -> wgpu::BindGroup {
        let (label, entries) =
            (Some(label), &Vec::from_iter((0..).zip(resources).map(Self::entry)));
        device.create_bind_group(&wgpu::BindGroupDescriptor { label, layout, entries })
    }

    pub fn entry((binding, resource): (u32, &Self)) -> wgpu::BindGroupEntry<'_> {
        let resource = match resource {
            Self::Buffer(buffer) => buffer.as_entire_binding(),
            Self::Part(buffer, bytes) => wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                buffer,
                offset: bytes.start,
                size: wgpu::BufferSize::new(bytes.end - bytes.start),
            }),
            Self::Texture(view) => wgpu::BindingResource::TextureView(view),
            Self::Sampler(sampler) => wgpu::BindingResource::Sampler(sampler),
            Self::Tree(tree) => tree.as_binding(),
        };
        wgpu::BindGroupEntry { binding, resource }
    }
}
