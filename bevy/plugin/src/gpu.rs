//! The plugin's own buffers and compute shaders. Bevy's cache of pipelines would have those ready some frames late.

use wgpu::util::DeviceExt;

/// One entry point, whose bindings count up from 0 in group 0.
pub struct Kernel {
    device: wgpu::Device,
    label: &'static str,
    pipeline: wgpu::ComputePipeline,
}

impl Kernel {
    pub fn new(device: &wgpu::Device, label: &'static str, wgsl: &str) -> Self {
        let source = wgpu::ShaderSource::Wgsl(wgsl.into());
        let module = wgpu::ShaderModuleDescriptor { label: Some(label), source };
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(label),
            layout: None,
            module: &device.create_shader_module(module),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        Self { device: device.clone(), label, pipeline }
    }

    pub fn run<'a>(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        [across, down]: [u32; 2],
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let (label, layout) = (Some(self.label), &self.pipeline.get_bind_group_layout(0));
        let entries = &Vec::from_iter((0..).zip(resources).map(entry));
        let group =
            self.device.create_bind_group(&wgpu::BindGroupDescriptor { label, layout, entries });
        let mut pass = encoder
            .begin_compute_pass(&wgpu::ComputePassDescriptor { label, timestamp_writes: None });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(across, down, 1);
    }
}

/// A storage buffer.
pub fn buffer_holding(device: &wgpu::Device, values: &[impl bytemuck::Pod]) -> wgpu::Buffer {
    let (contents, usage) = (bytemuck::cast_slice(values), wgpu::BufferUsages::STORAGE);
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
}

/// The largest storage buffer that one binding reaches.
pub fn most_bytes(device: &wgpu::Device) -> u64 {
    let limits = device.limits();
    limits.max_storage_buffer_binding_size.min(limits.max_buffer_size)
}
