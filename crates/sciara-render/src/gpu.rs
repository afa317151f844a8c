//! A device with no window.

use std::sync::{Arc, Mutex, PoisonError};

use sciara::Shadows;

use crate::Error;

/// A device whose errors are returned by [`Gpu::wait`] and never panic.
#[derive(Clone)]
pub struct Gpu {
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
    first_error: Arc<Mutex<Option<String>>>,
}

impl Gpu {
    /// The fastest adapter, with all that the library would like. `WGPU_BACKEND` and
    /// `WGPU_POWER_PREF` choose another.
    pub fn new() -> Result<Self, Error> {
        Self::open(Self::wanted)
    }

    /// All that the library would like of an adapter.
    pub fn wanted(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        let ray_queries = adapter.features() & wgpu::Features::EXPERIMENTAL_RAY_QUERY;
        // SAFETY: this only accepts that wgpu's ray queries, which it calls experimental, may have bugs.
        #[expect(unsafe_code)]
        let experimental_features = unsafe { wgpu::ExperimentalFeatures::enabled() };
        wgpu::DeviceDescriptor {
            required_features: Shadows::wanted_features(adapter) | ray_queries,
            required_limits: Shadows::wanted_limits(adapter),
            experimental_features,
            ..Default::default()
        }
    }

    /// The same adapter with WebGPU's default limits and no optional feature.
    pub fn plain() -> Result<Self, Error> {
        Self::open(|_| Default::default())
    }

    fn open(
        wanted: impl Fn(&wgpu::Adapter) -> wgpu::DeviceDescriptor<'static>,
    ) -> Result<Self, Error> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let power_preference =
            wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter =
            pollster::block_on(instance.request_adapter(&options)).map_err(|_| Error::NoAdapter)?;
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wanted(&adapter))).map_err(failure)?;
        Ok(Self::adopt(device, queue))
    }

    /// Takes over the errors of a device that was opened elsewhere.
    pub fn adopt(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let first_error = Arc::<Mutex<Option<String>>>::default();
        let sink = Arc::clone(&first_error);
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            sink.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error.to_string());
        }));
        Self { device, queue, first_error }
    }

    /// The adapter's name.
    pub fn name(&self) -> String {
        self.device.adapter_info().name
    }

    /// Waits for all submitted work, and reports the first error that the device has raised.
    pub fn wait(&self) -> Result<(), Error> {
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(failure)?;
        let first_error = self.first_error.lock().unwrap_or_else(PoisonError::into_inner);
        first_error.as_ref().map_or(Ok(()), |error| Err(failure(error)))
    }

    /// The first error that the device has raised since this was last called.
    pub fn take_error(&self) -> Option<Error> {
        self.first_error.lock().unwrap_or_else(PoisonError::into_inner).take().map(failure)
    }

    /// The `bytes` that `copy` records a copy of, into the buffer that it is given.
    pub fn read<T: bytemuck::Pod>(
        &self,
        bytes: u64,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Result<Vec<T>, Error> {
        let buffer =
            self.buffer(bytes, wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        copy(&mut encoder, &buffer);
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., drop);
        self.queue.submit([encoder.finish()]);
        self.wait()?;
        Ok(bytemuck::pod_collect_to_vec(&buffer.get_mapped_range(..).map_err(failure)?))
    }

    /// A texture's pixels, row by row. `T` must be the size of one.
    pub fn read_pixels<T: bytemuck::Pod>(&self, texture: &wgpu::Texture) -> Result<Vec<T>, Error> {
        let (size, pixel_bytes) = (texture.size(), size_of::<T>() as u32);
        let row_bytes =
            (pixel_bytes * size.width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let bytes = u64::from(row_bytes) * u64::from(size.height);
        let padded: Vec<T> = self.read(bytes, |encoder, buffer| {
            let destination = wgpu::TexelCopyBufferInfo { buffer, layout };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, size);
        })?;
        let rows = padded.chunks((row_bytes / pixel_bytes) as usize);
        Ok(rows.flat_map(|row| &row[..size.width as usize]).copied().collect())
    }

    /// A buffer of zeros.
    pub fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    /// A buffer that holds `contents`.
    pub fn filled<T: bytemuck::Pod>(
        &self,
        contents: &[T],
        usage: wgpu::BufferUsages,
    ) -> wgpu::Buffer {
        let buffer =
            self.buffer(size_of_val(contents) as u64, usage | wgpu::BufferUsages::COPY_DST);
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(contents));
        buffer
    }

    /// A bind group whose bindings count up from 0.
    pub fn bind<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        })
    }

    /// A layout whose bindings count up from 0, for both render stages.
    pub(crate) fn layout(&self, types: &[wgpu::BindingType]) -> wgpu::BindGroupLayout {
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let entry =
            |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: Vec<_> = (0..).zip(types).map(entry).collect();
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &entries,
        })
    }
}

pub(crate) const UNIFORM: wgpu::BindingType = wgpu::BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};

pub(crate) const STORAGE: wgpu::BindingType = wgpu::BindingType::Buffer {
    ty: wgpu::BufferBindingType::Storage { read_only: true },
    has_dynamic_offset: false,
    min_binding_size: None,
};

/// A 2D texture with one sample for each pixel.
pub(crate) fn texture_2d(
    [width, height]: [u32; 2],
    mip_level_count: u32,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

fn failure(error: impl std::fmt::Display) -> Error {
    Error::Device(error.to_string().trim().into())
}
