//! The calls that differ between the versions of wgpu. No other module knows which is in use.

/// A 2D texture with one sample.
pub fn plain_texture(
    label: &str,
    size: wgpu::Extent3d,
    mip_level_count: u32,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size,
        mip_level_count,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        #[cfg(feature = "wgpu-31")]
        texture_binding_view_dimension: None,
    }
}

/// An instance that every ray may hit, placed by the three `rows` of its transform.
pub fn tree_instance(tree: &wgpu::Blas, rows: [f32; 12]) -> wgpu::TlasInstance {
    cfg_select! {
        feature = "wgpu-31" => wgpu::TlasInstance::from_blas_transformed(tree, rows),
        _ => wgpu::TlasInstance::new(tree, rows, 0, u8::MAX),
    }
}
