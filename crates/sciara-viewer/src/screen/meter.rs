//! Measures the difference between the sides of a split, without waiting for the GPU.

use std::sync::Arc;

use eframe::egui::mutex::Mutex;
use sciara_render::Gpu;
use wgpu::BindingResource::TextureView;
use wgpu::BufferUsages;

const GROUP_SIZE: u32 = 32;

pub struct Meter {
    gpu: Gpu,
    pipeline: wgpu::ComputePipeline,
    mean: Arc<Mutex<Option<f64>>>,
}

impl Meter {
    pub fn new(gpu: &Gpu) -> Self {
        let wgsl = format!("const GROUP_SIZE = {GROUP_SIZE}u;\n{}", include_str!("meter.wgsl"));
        let shader = wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(wgsl.into()),
        };
        let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("meter"),
            layout: None,
            module: &gpu.device.create_shader_module(shader),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        Self { gpu: gpu.clone(), pipeline, mean: Arc::default() }
    }

    /// The last to have come back. `None` if no pixel was judged.
    pub fn mean(&self) -> Option<f64> {
        *self.mean.lock()
    }

    pub fn measure(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        [left, right]: [&wgpu::TextureView; 2],
    ) {
        let height = left.texture().height();
        let bytes = u64::from(height) * size_of::<[f32; 2]>() as u64;
        let rows = self.gpu.buffer(bytes, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
        let copy = self.gpu.buffer(bytes, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let resources = [TextureView(left), TextureView(right), rows.as_entire_binding()];
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(
            0,
            &self.gpu.bind(&self.pipeline.get_bind_group_layout(0), resources),
            &[],
        );
        pass.dispatch_workgroups(height.div_ceil(GROUP_SIZE), 1, 1);
        drop(pass);
        encoder.copy_buffer_to_buffer(&rows, 0, &copy, 0, bytes);
        let (mapped, mean) = (copy.clone(), Arc::clone(&self.mean));
        encoder.map_buffer_on_submit(&copy, wgpu::MapMode::Read, .., move |result| {
            let Some(bytes) = result.ok().and_then(|()| mapped.get_mapped_range(..).ok()) else {
                return;
            };
            let rows: Vec<[f32; 2]> = bytemuck::pod_collect_to_vec(&bytes);
            let [sum, count] =
                [0, 1].map(|at| rows.iter().map(|row| f64::from(row[at])).sum::<f64>());
            *mean.lock() = (count > 0.0).then_some(sum / count);
        });
    }
}
